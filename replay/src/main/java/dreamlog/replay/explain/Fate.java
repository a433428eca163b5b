package dreamlog.replay.explain;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.projections.audience.Viewer;
import dreamlog.projections.beliefs.Assessment;
import dreamlog.projections.beliefs.Obstacle;
import dreamlog.projections.beliefs.Offers;
import dreamlog.projections.ledger.Holdings;
import dreamlog.projections.proposals.Proposal;
import dreamlog.projections.rendering.Json;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What has become of the proposal to put a fact into memory. */
public final class Fate {
    private Fate() {}

    /** Null if there has been none for its present text, or what became of it no longer bears on the fact. */
    public static @Nullable ObjectNode of(Holdings held, Offers offers, Assessment one) {
        return offers.of(one.fact())
                .filter(offer -> one.has(Obstacle.IN_MEMORY)
                        ? offer.status() == Proposal.Status.APPLIED
                        : offer.waits() || offer.turnedDown(one) || reworded(offer))
                .map(offer -> Json.object()
                        .put("proposal", offer.proposal().name())
                        .put("status", offer.status().code())
                        .put(
                                "sentence",
                                (offer.status() == Proposal.Status.APPLIED
                                                ? "It is in memory: "
                                                : "It is not in memory: ")
                                        + clause(offer) + "."))
                .or(() -> keptPrivate(held, one))
                .orElse(null);
    }

    private static Optional<ObjectNode> keptPrivate(Holdings held, Assessment one) {
        return one.passesBut(Obstacle.RESTING)
                        && Viewer.confidential(held.people(), held.tellings().voicesOf(one.fact()))
                ? Optional.of(Json.object()
                        .putNull("proposal")
                        .put("status", "private")
                        .put(
                                "sentence",
                                "It is not in memory: it was said in private, and nobody is asked to publish that."))
                : Optional.empty();
    }

    private static boolean reworded(Offers.Offer offer) {
        return offer.status() == Proposal.Status.APPLIED && offer.proposal().wording() != null;
    }

    static String clause(Offers.Offer offer) {
        return offer.proposal().name()
                + switch (offer.status()) {
                    case OPEN -> " waits for an answer";
                    case APPROVED -> " is approved, and not written yet";
                    case NO_ROOM -> " waits for room";
                    case STAGED -> " waits in Hermes's queue";
                    case REFUSED -> " was refused by Hermes";
                    case APPLIED -> reworded(offer) ? " was applied, in a person's wording" : " was applied";
                    default -> " was " + offer.status().code();
                };
    }
}
