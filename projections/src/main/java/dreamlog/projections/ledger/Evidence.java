package dreamlog.projections.ledger;

import com.fasterxml.jackson.annotation.JsonInclude;
import dreamlog.events.Closeness;
import dreamlog.events.Finding.Mention;
import dreamlog.events.TextId;
import org.jspecify.annotations.Nullable;

/**
 * One reading of one message, for or against a fact or a claim of memory.
 *
 * @param model the model that read it; empty for the rules
 * @param backfill the backfill that read it; 0 for a night
 * @param now what holds instead of a contradicted subject
 * @param firstHand as {@link Observation#firstHand}
 * @param vetoed whether the judge's veto stood when the message left the nights' window
 * @param forget as {@link Observation#forget}
 */
@JsonInclude(JsonInclude.Include.NON_DEFAULT)
public record Evidence(
        Mention mention,
        @JsonInclude String model,
        int backfill,
        @Nullable TextId now,
        boolean firstHand,
        Closeness closeness,
        boolean vetoed,
        boolean forget) {
    /** The reason of each {@link Mention} that the reader made. */
    public static final String READER = "reader";

    static Evidence ofRules(Mention mention, boolean vetoed) {
        return new Evidence(mention, "", 0, null, false, Closeness.BEARS_OUT, vetoed, false);
    }

    public boolean byReader() {
        return mention.reason().equals(READER);
    }
}
