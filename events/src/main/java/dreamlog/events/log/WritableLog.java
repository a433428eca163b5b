package dreamlog.events.log;

import dreamlog.events.Event;
import dreamlog.events.Finding.Mention;
import dreamlog.events.LogEvent.Purged;
import dreamlog.events.Recorded;
import dreamlog.events.Sealer;
import dreamlog.events.TextId;
import dreamlog.events.Texts;
import java.util.Collection;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;

/** A log that takes new events: the real one, or a rehearsal that keeps them in memory. */
public interface WritableLog extends AutoCloseable {
    /** Waits for the turn to write. Hold it briefly, and {@link #readNew} before adding anything. */
    Turn takeTurn();

    /** Hands out the events that were appended since this log last read or wrote. */
    void readNew(Consumer<Recorded> events);

    /** Skips to a position that a checkpoint covers; false if the log does not pass through it. */
    boolean resumeAt(Position position);

    /** Adds an event. It is safe only after {@link #flush}. */
    Recorded add(Function<Sealer, ? extends Event> build);

    void flush();

    Position position();

    Texts texts();

    /** Visits every text that can still be unsealed, and whose UTF-8 bytes pass the sieve. Any thread may call the sieve. */
    void forEachText(Predicate<byte[]> sieve, BiConsumer<TextId, String> visitor);

    /** Visits each link to one of these texts that a {@link Linking} event records. */
    void linksTo(Set<TextId> subjects, Consumer<Mention> links);

    /** Visits the wanted events from the start of the log. */
    void rereadWhere(LogReader.Wanted wanted, Consumer<Recorded> events);

    default void reread(Predicate<String> types, Consumer<Recorded> events) {
        rereadWhere(LogReader.Wanted.ofType(types), events);
    }

    Optional<String> typeOf(long seq);

    /** Those of the texts whose keys are gone. It unseals nothing. */
    Set<TextId> keyless(Collection<TextId> texts);

    /** Spares unsealing a text that the caller has found elsewhere, knows by its digest, and has seen to have a key. */
    void recognise(TextId id, String text);

    /** The size of the records that it has checked so far, read or written. */
    long bytesChecked();

    /** Lets go of the texts that were unsealed so far. */
    void dropTexts();

    Digests digests();

    int highestProposal();

    /** Marks D-numbers as given out, before any event names them. */
    void reserveProposals(int upTo);

    /** Notes a forget beside the keys, where a repair of the queue cannot lose it. */
    void noteForget(Purged purged);

    /** Tells readers, which do not fold the log first, whether a forget may be unfinished. */
    void markForgetUnderWay(boolean underWay);

    /** Makes texts unreadable at once. Only the next {@link #destroyKeys}, which rewrites the whole file, leaves no trace of their keys. */
    void deleteKeys(Collection<TextId> texts);

    void destroyKeys(Collection<TextId> texts);

    @Override
    void close();

    interface Turn extends AutoCloseable {
        @Override
        void close();
    }
}
