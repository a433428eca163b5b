package dreamlog.pipeline.imports;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dreamlog.events.Event;
import dreamlog.events.ImportEvent.ImportChecked;
import dreamlog.events.ImportEvent.ImportStarted;
import dreamlog.events.ImportEvent.ImportUndone;
import dreamlog.events.LogEvent.LogRepaired;
import dreamlog.events.LogEvent.Purged;
import dreamlog.events.ReaderEvent.BatchRead;
import dreamlog.events.ReaderEvent.BatchSent;
import dreamlog.events.ReaderEvent.MessagesWithheld;
import dreamlog.events.Recorded;
import dreamlog.events.SessionEvent.MessageReceived;
import dreamlog.events.SessionEvent.MessageWithdrawn;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.journal.Journal;
import dreamlog.pipeline.reader.ImportReading;
import dreamlog.projections.facts.Fact;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.LongStream;

/** The imports of a home, read from the log when one is made or undone. No other command pays for them. */
final class ImportHistory {
    private static final Set<String> TYPES = Set.of(
            "ImportStarted",
            "ImportChecked",
            "ImportUndone",
            "MessageReceived",
            "MessageWithdrawn",
            "MessagesWithheld",
            "BatchSent",
            "BatchRead",
            "Purged",
            "LogRepaired");

    /** A message of an import that stands, with the two halves of its {@link Marks digest}. */
    record Logged(long id, long started, long millis, long byId, long byLikeness) {}

    private final NavigableMap<Long, ImportStarted> all = new TreeMap<>();
    private final NavigableSet<Long> standing = new TreeSet<>();
    private final List<Logged> messages = new ArrayList<>();
    private final LongStream.Builder times = LongStream.builder();
    private final BitSet read = new BitSet();
    private final BitSet closed = new BitSet();
    private final BitSet withdrawn = new BitSet();
    private final long[] everImported;
    private List<Long> sent = List.of();
    private long checkedUpTo;

    /** Use it only inside {@link Journal#write}. */
    ImportHistory(Journal journal) {
        // A home's own messages may be a million, and need not be parsed before its first import.
        AtomicBoolean begun = new AtomicBoolean();
        journal.log()
                .rereadWhere(
                        (seq, type) -> {
                            begun.compareAndSet(false, type.equals("ImportStarted"));
                            return begun.get() && TYPES.contains(type);
                        },
                        this::apply);
        everImported = times.build().sorted().toArray();
    }

    private void apply(Recorded recorded) {
        Event event = recorded.event();
        if (event instanceof ImportStarted started) {
            all.put(recorded.seq(), started);
            standing.add(recorded.seq());
        } else if (event instanceof MessageReceived received && received.chat().imported()) {
            long millis = received.at().toEpochMilli();
            messages.add(new Logged(
                    recorded.seq(),
                    all.lastKey(),
                    millis,
                    Marks.byId(received.digest()),
                    Marks.byLikeness(received.digest())));
            times.add(millis);
            closed.set(Math.toIntExact(recorded.seq()), received.speech() == null);
        } else if (event instanceof BatchSent batch) {
            sent = batch.messages();
        } else if (event instanceof BatchRead answer && !answer.again()) {
            sent.forEach(message -> read.set(Math.toIntExact(message)));
        } else if (event instanceof MessagesWithheld withheld) {
            withheld.messages().forEach(message -> closed.set(Math.toIntExact(message)));
        } else if (event instanceof MessageWithdrawn gone) {
            withdrawn.set(Math.toIntExact(gone.message()));
        } else if (event instanceof Purged purged) {
            purged.texts().stream()
                    .filter(text -> text.slot() == 0)
                    .forEach(text -> closed.set(Math.toIntExact(text.seq())));
        } else if (event instanceof LogRepaired repaired && repaired.unread() != null) {
            repaired.unread().forEach(message -> read.clear(Math.toIntExact(message)));
        } else if (event instanceof ImportChecked checked) {
            checkedUpTo = checked.upTo();
        } else if (event instanceof ImportUndone undone) {
            standing.remove(undone.started());
            messages.removeIf(message -> message.started() == undone.started());
        }
    }

    /** By their names, the oldest first. */
    NavigableSet<Long> standing() {
        return standing;
    }

    ImportStarted start(long name) {
        return requireNonNull(all.get(name));
    }

    /** The first sequence number that cannot be of this import. */
    long endOf(long name) {
        return requireNonNullElse(all.higherKey(name), Long.MAX_VALUE);
    }

    /** Whether a record lies between the start of this import and that of the next. */
    boolean holds(long name, long seq) {
        return seq > name && seq < endOf(name);
    }

    List<Logged> messages() {
        return messages;
    }

    boolean withdrawn(Logged message) {
        return withdrawn.get(Math.toIntExact(message.id()));
    }

    private boolean counts(Logged message) {
        return !withdrawn(message) && !closed.get(Math.toIntExact(message.id()));
    }

    boolean unread(Logged message) {
        return counts(message) && !read.get(Math.toIntExact(message.id()));
    }

    /** A learned fact bears the time of its first message, even where a crash kept its evidence from the log. */
    boolean taught(Fact fact) {
        return fact.own()
                && all.lowerKey(fact.id()) != null
                && Arrays.binarySearch(everImported, fact.storedAt().toEpochMilli()) >= 0;
    }

    ImportReading reading(Context context, Journal journal) {
        return new ImportReading(
                context,
                journal,
                messages.stream()
                        .filter(message -> counts(message) && !unread(message))
                        .map(message -> new ImportReading.Line(message.id(), message.millis(), 0, 0))
                        .toList(),
                checkedUpTo);
    }
}
