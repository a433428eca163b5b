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
     * A proposal was answered, in the given row of {@code state.db} or else through a command.
     *
     * @param wording what to write instead of the proposed text
     * @param by null in records of formats 1 and 2
     */
    record ProposalAnswered(
            int proposal,
            Answer answer,
            Instant at,
            @Nullable Long message,
            @Nullable TextId wording,
            @Nullable Actor by)
            implements PersonEvent {
        /** The mode's yes only carries out what a night decided. */
        @Override
        public Step bearsOn() {
            return Actor.AUTOMATIC.equals(by) ? Step.NONE : Step.DECIDING;
        }

        public ProposalAnswered reworded(TextId text) {
            return new ProposalAnswered(proposal, answer, at, message, text, by);
        }
    }

    /** A fact or an entry still holds, whatever was read against it so far. */
    record FactAffirmed(String fingerprint, Instant at) implements PersonEvent {}

    /** A fact has changed. The one that holds instead is as private as it was. */
    record FactCorrected(String fingerprint, String instead, List<Voice> voices, Instant at) implements PersonEvent {}

    /** A message says nothing about a fact or an entry, whoever read it so. */
    record MessageMisread(String fingerprint, long message, Instant at) implements PersonEvent {}

    /** Takes back a {@link MessageMisread} or, without a message, a {@link FactAffirmed}. */
    record ObjectionLifted(String fingerprint, @Nullable Long message, Instant at) implements PersonEvent {}

    /** A person has had their own words on a fact forgotten. It stays, on the words of others. */
    record EvidenceWithdrawn(String fingerprint, List<Long> messages, List<Voice> voices, Instant at)
            implements PersonEvent {}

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
     * @param within the person to whose own texts it keeps; null if it takes whatever holds a trace
     * @param messages those that go whatever they hold
     */
    record ForgetRequested(
            Instant at,
            Trigger trigger,
            List<Long> facts,
            List<String> refs,
            List<TextId> statements,
            @Nullable TextId phrase,
            @Nullable String chat,
            @Nullable Voice within,
            @Nullable List<Long> messages)
            implements PersonEvent {}
}
