package dreamlog.events;

import dreamlog.events.Finding.Mention;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What was done to the log itself. */
public sealed interface LogEvent extends Event {
    @Override
    default Step bearsOn() {
        return Step.NONE;
    }

    record LogStarted(Instant at) implements LogEvent {}

    /**
     * Compensates for earlier events by naming the texts whose keys are destroyed. No record is rewritten.
     *
     * @param request the {@code ForgetRequested} that this carries out; 0 when Hermes itself deleted the messages
     * @param barred keyed digests of whole texts that must not be copied again
     * @param heardUntil messages up to this time stay barred; what is said later starts afresh
     * @param chat the chat whose messages are withdrawn with their findings
     * @param kept what the erased messages said about other facts, so that those lose nothing
     */
    record Purged(
            long request,
            Instant at,
            List<Long> facts,
            List<String> refs,
            List<TextId> texts,
            List<String> barred,
            @Nullable Instant heardUntil,
            @Nullable String chat,
            List<Mention> kept)
            implements LogEvent {
        @Override
        public Step bearsOn() {
            return Step.READING;
        }
    }

    /** The keys are destroyed and every derived file is clean. */
    record ForgetFinished(long request, Instant at) implements LogEvent {}

    /**
     * A repair ran, and could not recover this many of the records that had been written.
     *
     * @param highestProposal the highest D-number ever given out, which may have been in a lost record
     * @param inPlaceOf set where this only stands in for a lost record: that one's type, or empty if it cannot be told
     * @param unread the messages whose reading gave something that is lost
     */
    record LogRepaired(
            Instant at,
            long lostRecords,
            int highestProposal,
            @Nullable String inPlaceOf,
            @Nullable List<Long> unread) implements LogEvent {}
}
