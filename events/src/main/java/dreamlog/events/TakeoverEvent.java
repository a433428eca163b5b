package dreamlog.events;

import dreamlog.events.Decisions.MergeQuestion;
import dreamlog.events.Decisions.Shown;
import dreamlog.events.PersonEvent.Answer;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What hermes-dreaming's state files held. Rejections, forgets and the extraction cursor arrive as their usual events. */
public sealed interface TakeoverEvent extends Event {
    @Override
    default Step bearsOn() {
        return Step.DECIDING;
    }

    /** One kind of old state. Each is imported once, and on its own, so that a damaged file holds up no other. */
    enum Part {
        FORGETS,
        REJECTIONS,
        COOLDOWNS,
        ENTRY_QUESTIONS,
        CURSOR,
        PROPOSALS,
        VERDICTS
    }

    /** Ends the import of one part. */
    record StateImported(Part part, Instant at, List<Resting> resting, List<OldProposal> proposals, int highestProposal)
            implements TakeoverEvent {
        public static StateImported of(Part part, Instant at) {
            return new StateImported(part, at, List.of(), List.of(), 0);
        }
    }

    /** An item that the agent was shown, and when. */
    record Resting(Shown shown, Instant since) {}

    /**
     * A merge question of hermes-dreaming.
     *
     * @param answer {@code UNDO} for one that is open
     */
    record OldProposal(
            MergeQuestion question,
            Instant createdAt,
            Instant publishedAt,
            @Nullable Instant askedAt,
            Answer answer,
            Instant answeredAt) {}
}
