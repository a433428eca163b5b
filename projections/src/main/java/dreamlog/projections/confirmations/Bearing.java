package dreamlog.projections.confirmations;

import dreamlog.projections.language.Range;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How one utterance bears on one claim. Every range points into the utterance's words.
 *
 * @param claim an index into the reader's claims
 * @param utterance an index into the utterances that were read
 * @param words the words that decided it
 * @param newValue what the person gave in place of the claim's value, where known
 */
public record Bearing(
        int claim,
        int utterance,
        Stance stance,
        Reason reason,
        Range clause,
        List<Range> words,
        @Nullable Range newValue) {
    /** Of a claim's sentences, a contradicted one speaks for the whole claim, then a confirmed one. */
    boolean outranks(Bearing other) {
        return stance != other.stance && (stance == Stance.CONTRADICTS || other.stance == Stance.UNRELATED);
    }
}
