package dreamlog.projections.beliefs;

import dreamlog.events.Change;
import dreamlog.events.Decisions.FactRef;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.ledger.Holdings;
import dreamlog.projections.proposals.Proposal;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** What has become of the proposals to put facts into memory. */
public final class Offers {
    private final Holdings held;
    private final Map<String, Proposal> latest = new HashMap<>();

    /** The latest proposal to add a fact's present text. */
    public record Offer(Proposal proposal, Proposal.Status status) {
        /** Whether a person has said no, and the fact has not been said again since an undo. */
        public boolean turnedDown(Assessment fact) {
            return status == Proposal.Status.DECLINED
                    || (status == Proposal.Status.UNDONE
                            && !proposal.unasked()
                            && fact.support().daysAfter(proposal.saidAt()) == 0);
        }

        /** Whether it waits for an answer, for room, for another wording or for Hermes. */
        public boolean waits() {
            return switch (status) {
                case OPEN, APPROVED, NO_ROOM, REFUSED, STAGED -> true;
                default -> false;
            };
        }
    }

    public Offers(Holdings held) {
        this.held = held;
        for (Proposal proposal : held.proposals().changes()) {
            FactRef fact = proposal.terms().fact();
            if (fact != null && proposal.terms().kind() == Change.Kind.ADD) {
                latest.put(fact.fingerprint(), proposal);
            }
        }
    }

    public Optional<Offer> of(Fact fact) {
        return Optional.ofNullable(latest.get(fact.fingerprint()))
                .map(proposal -> new Offer(
                        proposal,
                        proposal.state(id -> Optional.empty(), held.now()).status()));
    }

    /** The one that keeps a night from promoting the fact again. Where the agent writes, the report is how it hears of one that waits. */
    public Optional<Offer> settling(Assessment fact) {
        return of(fact.fact())
                .filter(offer -> offer.turnedDown(fact)
                        || (offer.waits() && held.settings().writesMemory()));
    }
}
