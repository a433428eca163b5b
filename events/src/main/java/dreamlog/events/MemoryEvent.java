package dreamlog.events;

import dreamlog.events.FileEvent.Entry;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What we did to memory through Hermes, and what we told people of it. */
public sealed interface MemoryEvent extends Event {

    /** What a write does to memory arrives as a {@link FileEvent.MemoryChanged}. */
    @Override
    default Step bearsOn() {
        return Step.NONE;
    }

    /** A person's command made a proposal. Those of a night are in its decisions. */
    record ProposalOpened(Change change, Instant at) implements MemoryEvent {}

    /**
     * One entry is about to become another. It is on disk before the write, so that after a crash the file can tell.
     *
     * @param reverse whether this undoes the proposal
     * @param before null for an addition
     * @param after null for a removal
     * @param position the entry's place in its file
     * @param along the entries that a rewrite takes with it, or that its undoing puts back; null if there are none
     */
    record WriteIntended(
            int proposal,
            Instant at,
            boolean reverse,
            @Nullable Entry before,
            @Nullable Entry after,
            int position,
            @Nullable List<Entry> along)
            implements MemoryEvent {
        public WriteIntended(
                int proposal,
                Instant at,
                boolean reverse,
                @Nullable Entry before,
                @Nullable Entry after,
                int position) {
            this(proposal, at, reverse, before, after, position, null);
        }

        /** The write that would take this one back. It keeps the time, and so its place among the others. */
        public WriteIntended mirrored() {
            return new WriteIntended(proposal, at, !reverse, /* before= */ after, /* after= */ before, position, along);
        }

        public List<Entry> taken() {
            return with(before, !reverse);
        }

        public List<Entry> left() {
            return with(after, reverse);
        }

        private List<Entry> with(@Nullable Entry main, boolean others) {
            return Stream.concat(
                            Stream.ofNullable(main),
                            Stream.ofNullable(others ? along : null).flatMap(List::stream))
                    .toList();
        }
    }

    enum Progress {
        NONE,
        UNDER_WAY,
        STAGED,
        WRITTEN,
        /** A person took it out of Hermes's approval queue. */
        REJECTED,
        CHANGED_SINCE,
        NO_ROOM,
        /** Hermes's scan does not allow the text. */
        REFUSED,
        /** The file is switched off in Hermes's config. */
        SWITCHED_OFF,
        /** An undo waits for that of a later change to the same words. */
        BEHIND,
        /** Of a request to remember: the addition that it led to was undone, and the request with it. */
        TAKEN_BACK
    }

    record WriteSettled(int proposal, Instant at, Progress progress) implements MemoryEvent {}

    /** A model has answered the request to tidy a file. What passed the check follows as proposals. */
    record FileTidied(Instant at, String target, List<String> digests) implements MemoryEvent {}

    /** The bridge to Hermes was {@code missing}, {@code failing} or {@code hanging}; null once it works again. */
    record BridgeChecked(Instant at, @Nullable String trouble) implements MemoryEvent {}

    /**
     * People were told something.
     *
     * @param topics each a proposal with its status, or an alert
     * @param nightly whether the night's job carried it, and so may report that it never arrived
     * @param chats where it went, as {@code platform:id}; none if it stayed on this machine, and null in records of format 2
     */
    record NoteSent(
            Instant at,
            List<String> topics,
            boolean nightly,
            @Nullable List<String> chats) implements MemoryEvent {}
}
