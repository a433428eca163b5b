package dreamlog.pipeline.sources.facts;

import dreamlog.events.Failure;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.ledger.Ledger;
import org.jspecify.annotations.Nullable;

/**
 * A fact as a person names it.
 *
 * @param version the id of the text that they were shown; null for whatever the fact says now
 */
public record NamedFact(String ref, @Nullable String version) {
    /** The catch-up before an action may find a new text, or another fact under the id after a restore. */
    public String refIfUnchanged(Ledger ledger) {
        if (!unchanged(ledger)) {
            throw new Failure(
                    "That fact has changed or gone since it was shown, so nothing was done. Run `dreamlog tail --once`, and look at it again.");
        }
        return ref;
    }

    public boolean unchanged(Ledger ledger) {
        return version == null
                || ledger.facts()
                        .withRef(ref)
                        .filter(fact -> fact.status() != Fact.Status.FORGOTTEN
                                && version.equals(Long.toString(fact.text().value())))
                        .isPresent();
    }
}
