package dreamlog.events;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a person decided. */
public sealed interface PersonEvent extends Event {
    @Override
    default Step bearsOn() {
        return Step.DECIDING;
    }

    enum Answer {
        YES,
        NO,
        UNDO,
        STALE
    }

    /**
     * A person answered a proposal, in the given row of {@code state.db} or else through a command.
     *
     * @param wording what to write instead of the proposed text
     */
    record ProposalAnswered(
            int proposal,
            Answer answer,
            Instant at,
            @Nullable Long message,
            @Nullable TextId wording) implements PersonEvent {
        public ProposalAnswered(int proposal, Answer answer, Instant at, @Nullable Long message) {
            this(proposal, answer, at, message, null);
        }
    }

    /** A fact or an entry still holds, whatever was read against it so far. */
    record FactAffirmed(String fingerprint, Instant at) implements PersonEvent {}

    /** A fact has changed. The one that holds instead is as private as it was. */
    record FactCorrected(String fingerprint, String instead, List<Voice> voices, Instant at) implements PersonEvent {}

    /** A message says nothing about a fact or an entry, whoever read it so. */
    record MessageMisread(String fingerprint, long message, Instant at) implements PersonEvent {}

    /**
     * A person wants to hear no more of a fact.
     *
     * @param ref the fact's id as people type it, if it was rejected by id
     * @param text null for a secret, of which only the fingerprint is kept
     */
    record FactRejected(
            String fingerprint,
            @Nullable String ref,
            @Nullable TextId text,
            @Nullable TextId reason,
            Instant at) implements PersonEvent {}

    record RejectionLifted(String fingerprint, Instant at) implements PersonEvent {}

    enum Trigger {
        COMMAND,
        TOMBSTONE,
        REMOVED
    }

    /**
     * Starts a forget. It holds all that is needed to finish after a crash; its own texts are destroyed last.
     *
     * @param statements copies of every text that the facts ever had, each a JSON list
     * @param refs the facts' ids as people type them, with their store's generation after an {@code @}
     */
    record ForgetRequested(
            Instant at,
            Trigger trigger,
            List<Long> facts,
            List<String> refs,
            List<TextId> statements,
            @Nullable TextId phrase,
            @Nullable String chat)
            implements PersonEvent {}
}
