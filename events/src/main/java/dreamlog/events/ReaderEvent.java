package dreamlog.events;

import dreamlog.events.Finding.Marked;
import dreamlog.events.Finding.Mention;
import dreamlog.events.Voice.Told;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a model was given to read, and what of its answer passed the checks. A request is named by its sequence number. */
public sealed interface ReaderEvent extends Event {

    @Override
    default Step bearsOn() {
        return this instanceof BatchSent
                        || this instanceof BatchFailed
                        || this instanceof FactsReread
                        || this instanceof RequestsShrunk
                ? Step.NONE
                : Step.DECIDING;
    }

    /**
     * A request is about to leave. It is on disk before it does, and counts as spent until its answer says better.
     *
     * @param date the date whose budget pays; null for a backfill
     * @param backfill the number of the backfill; 0 for a night
     * @param instructions the version of the instructions
     * @param texts every text of which some part is in it
     */
    record BatchSent(
            Instant at,
            @Nullable LocalDate date,
            int backfill,
            String provider,
            String model,
            String host,
            int instructions,
            List<Long> messages,
            List<TextId> texts,
            int estimate)
            implements ReaderEvent {
        /** Stands in the place of a backfill's number for an import, which has an undo of its own. */
        public static final int IMPORT = -1;
    }

    /**
     * What the model saw in one message.
     *
     * @param now what holds instead of a contradicted subject
     * @param firstHand whether the speaker is the person whom the subject is about and, of a denial, only one clause is at stake
     * @param said null in records of format 2, as is the closeness
     * @param forget whether the speaker asks that the subject be forgotten
     */
    record Observation(
            Mention mention,
            @Nullable TextId now,
            boolean firstHand,
            @Nullable Saying said,
            @Nullable Closeness closeness,
            boolean forget) {}

    /**
     * The checked answer. Its messages count as read.
     *
     * @param marks which facts are sensitive, or end on a date
     * @param dropped how many items failed the checks, by reason
     * @param again whether the messages were only held against some facts, which is not their reading
     */
    record BatchRead(
            long request,
            int tokens,
            List<Observation> observations,
            List<Marked> marks,
            List<Long> learned,
            Map<String, Integer> dropped,
            boolean again)
            implements ReaderEvent, Linking {
        @Override
        public List<Mention> links() {
            return observations.stream().map(Observation::mention).toList();
        }
    }

    /** Whose words the facts about to be learned rest on. It comes first, so that no crash leaves one without its audience. */
    record FactsTold(List<Told> told) implements ReaderEvent {}

    /** It replaces what was recorded of the same subjects before. */
    record FactsWeighed(List<Importance> weighed) implements ReaderEvent {}

    /** What a message says holds instead, where the reader may not keep that as a fact. */
    record RevisionRead(long message, TextId now) implements ReaderEvent, Quoting {
        @Override
        public List<TextId> texts() {
            return List.of(now);
        }
    }

    /** A request gave nothing. The provider's own words are never kept: they can repeat the key or the text. */
    record BatchFailed(long request, String outcome, int tokens) implements ReaderEvent {}

    /** From now on a request to this model holds at most so many tokens of messages, and of facts. */
    record RequestsShrunk(Instant at, String model, String host, String cause, int messages, int facts)
            implements ReaderEvent {}

    /** These messages hold a secret or could not be read even alone. They are not sent, and the rules serve them. */
    record MessagesWithheld(List<Long> messages) implements ReaderEvent {}

    /** Every fact and entry recorded up to this sequence number has been held against the messages read before it. */
    record FactsReread(long upTo) implements ReaderEvent {}

    /** Why the reader left messages unread; null once it has caught up. */
    record ReaderStopped(Instant at, @Nullable String cause) implements ReaderEvent {}

    /** What one backfill read counts as unread again. */
    record BackfillUndone(int backfill, Instant at) implements ReaderEvent {}
}
