package dreamlog.events;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What Hermes's {@code state.db} showed. A message's own id is the sequence number of its {@link MessageReceived}. */
public sealed interface SessionEvent extends Event {
    /** An acknowledgement bears on none: else a job that fires twice, as when clocks go back, would run two nights. */
    @Override
    default Step bearsOn() {
        return Step.NONE;
    }

    /**
     * A person said something. A later event with the same digest replaces this one.
     *
     * @param generation which {@code state.db} the row id belongs to, since a restored backup reuses ids
     * @param digest keyed, over chat, time, speaker and own words: equal for all copies that compaction makes
     * @param speech null when the chat is not trusted or the words were forgotten
     */
    record MessageReceived(
            int generation,
            long row,
            Instant at,
            String digest,
            Chat chat,
            @Nullable String speakerId,
            @Nullable Speech speech)
            implements SessionEvent {
        @Override
        public Step bearsOn() {
            return Step.READING;
        }
    }

    /** A message's sealed parts. The question is the agent's closing one just before: context, never evidence. */
    record Speech(
            TextId words,
            @Nullable TextId quote,
            @Nullable TextId question,
            @Nullable TextId speaker,
            boolean machineQuote,
            boolean forwarded,
            @Nullable Sitting sitting) {
        public List<TextId> texts() {
            List<TextId> texts = new ArrayList<>(5);
            for (TextId text :
                    new TextId[] {words, quote, question, speaker, sitting == null ? null : sitting.folder()}) {
                if (text != null) {
                    texts.add(text);
                }
            }
            return texts;
        }
    }

    /**
     * The session that a message was said in.
     *
     * @param session tells it from the sessions beside it, and no more
     * @param folder the last part of the folder that it worked in
     */
    record Sitting(int session, @Nullable TextId folder) {}

    /** A speaker's name, sealed once for all their messages. */
    record SpeakerNamed(String digest, TextId name) implements SessionEvent {}

    /** The message now lives in another row, as its first one was deleted or the database replaced. */
    record MessageMoved(long message, int generation, long row) implements SessionEvent {
        @Override
        public Step bearsOn() {
            return Step.READING;
        }
    }

    /** No copy of the message stands any more: it was rewound or edited. */
    record MessageWithdrawn(long message) implements SessionEvent {
        @Override
        public Step bearsOn() {
            return Step.READING;
        }
    }

    /** Hermes deleted the rows of these messages. */
    record MessagesMissed(Instant at, List<Long> messages) implements SessionEvent {}

    /**
     * How far {@code state.db} has been read.
     *
     * @param lastRowAt the time in the last row, which tells a reused id from the row we saw
     * @param rows how many rows there were up to the last, so that a deletion shows without a search
     * @param firstRowAt how far back the chats go, which may be further than we copy
     */
    record SessionsRead(
            int generation,
            long lastRow,
            double lastRowAt,
            long rows,
            @Nullable Instant firstRowAt) implements SessionEvent {}

    /** The agent answered a night's report, and so really asked the merge questions whose numbers it named. */
    record ReportAcknowledged(int night, List<Integer> proposals) implements SessionEvent {}

    /** Messages are handed to extraction in order of time, then row. */
    record Cursor(Instant at, long row) implements Comparable<Cursor> {
        @Override
        public int compareTo(Cursor other) {
            int byTime = at.compareTo(other.at);
            return byTime != 0 ? byTime : Long.compare(row, other.row);
        }
    }

    /** The extraction gate handed the messages after {@code from}, up to {@code to}, to the agent. */
    record ExtractionOffered(Instant at, Cursor from, Cursor to) implements SessionEvent {}

    /** The cursor moves on: the agent answered, or the chunk is skipped after too many unanswered hand-overs. */
    record ExtractionAcknowledged(Cursor to, boolean answered) implements SessionEvent {}
}
