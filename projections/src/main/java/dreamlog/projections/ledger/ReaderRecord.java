package dreamlog.projections.ledger;

import dreamlog.events.Event;
import dreamlog.events.Finding.Marked;
import dreamlog.events.Finding.Trait;
import dreamlog.events.ImportEvent.ImportFinished;
import dreamlog.events.ImportEvent.ImportUndone;
import dreamlog.events.Importance;
import dreamlog.events.LogEvent.LogRepaired;
import dreamlog.events.NightEvent.NightOpened;
import dreamlog.events.ReaderEvent.BackfillUndone;
import dreamlog.events.ReaderEvent.BatchFailed;
import dreamlog.events.ReaderEvent.BatchRead;
import dreamlog.events.ReaderEvent.BatchSent;
import dreamlog.events.ReaderEvent.FactsReread;
import dreamlog.events.ReaderEvent.FactsWeighed;
import dreamlog.events.ReaderEvent.MessagesWithheld;
import dreamlog.events.ReaderEvent.ReaderStopped;
import dreamlog.events.ReaderEvent.RequestsShrunk;
import dreamlog.events.Recorded;
import dreamlog.events.TextId;
import dreamlog.projections.fold.Stored;
import dreamlog.projections.messages.Message;
import dreamlog.projections.messages.Messages;
import dreamlog.projections.settings.ChatTrust;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.settings.Settings;
import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the reader has read, found and spent. */
@Stored
public final class ReaderRecord {
    private static final int DATES_KEPT = 62;

    /** The outcomes that say nothing of the message. */
    private static final String NO_ANSWER = "fail_net|fail_auth|no_credit|no_model|bridge";

    private final Map<Long, BatchSent> awaited = new HashMap<>();
    private final Map<Long, Read> read = new HashMap<>();
    private final Set<Long> withheld = new HashSet<>();
    private final Map<Long, Integer> failuresAlone = new HashMap<>();
    private final LinkedHashSet<Marked> marks = new LinkedHashSet<>();
    /** Those that were not made in shadow. */
    private final LinkedHashSet<Marked> marksThatCounted = new LinkedHashSet<>();

    private final NavigableMap<String, Integer> nightlyTokens = new TreeMap<>();
    private final NavigableMap<String, Spending> byMonth = new TreeMap<>();
    private final NavigableMap<Integer, List<Long>> learnedByBackfill = new TreeMap<>();
    private final Map<Long, Importance> weighed = new HashMap<>();
    private int lastBackfill;
    private boolean backfillUnfinished;
    private boolean importUnfinished;
    private long rereadUpTo;
    private @Nullable String stopped;
    private @Nullable RequestsShrunk shrunk;

    /**
     * One message that was read.
     *
     * @param request the request that first held it
     * @param undone its backfill was undone: it counts for nothing, and only another backfill reads it again
     * @param lastBackfill the latest that read it, for the first time or again
     */
    public record Read(long request, int backfill, String model, boolean undone, int lastBackfill) {}

    public record Spending(int calls, long tokens) {
        Spending plus(Spending other) {
            return new Spending(calls + other.calls, tokens + other.tokens);
        }
    }

    void apply(Recorded recorded, Messages messages, Supplier<Settings> settings) {
        Event event = recorded.event();
        if (event instanceof BatchSent sent) {
            // One reader runs at a time, so an earlier request without an answer died with its process.
            awaited.clear();
            awaited.put(recorded.seq(), sent);
            lastBackfill = Math.max(lastBackfill, sent.backfill());
            backfillUnfinished |= sent.backfill() > 0;
            importUnfinished |= sent.backfill() == BatchSent.IMPORT;
            spend(sent, 1, sent.estimate());
        } else if (event instanceof BatchRead answer) {
            settle(answer.request(), answer.tokens()).ifPresent(sent -> take(sent, answer));
            if (!answer.marks().isEmpty()
                    && !settings.get().text(Setting.READER_MODE).equals("shadow")) {
                marksThatCounted.addAll(answer.marks());
            }
        } else if (event instanceof BatchFailed failed) {
            settle(failed.request(), failed.tokens())
                    .filter(sent ->
                            sent.messages().size() == 1 && !failed.outcome().matches(NO_ANSWER))
                    .ifPresent(sent -> failuresAlone.merge(sent.messages().get(0), 1, Integer::sum));
        } else if (event instanceof FactsWeighed facts) {
            facts.weighed().forEach(one -> weighed.put(one.subject().value(), one));
        } else if (event instanceof RequestsShrunk smaller) {
            shrunk = smaller;
        } else if (event instanceof LogRepaired repaired && repaired.unread() != null) {
            repaired.unread().forEach(read::remove);
        } else if (event instanceof MessagesWithheld kept) {
            withheld.addAll(kept.messages());
        } else if (event instanceof FactsReread reread) {
            rereadUpTo = reread.upTo();
        } else if (event instanceof ReaderStopped stop) {
            stopped = stop.cause();
            backfillUnfinished &= stopped != null;
        } else if (event instanceof BackfillUndone undone) {
            learnedByBackfill.remove(undone.backfill());
            backfillUnfinished = false;
            read.replaceAll((message, old) -> old.backfill() == undone.backfill()
                    ? new Read(old.request(), old.backfill(), old.model(), true, old.lastBackfill())
                    : old);
        } else if (event instanceof ImportFinished || event instanceof ImportUndone) {
            importUnfinished = false;
        } else if (event instanceof NightOpened) {
            read.keySet().removeIf(message -> messages.withId(message).isEmpty());
            failuresAlone
                    .keySet()
                    .removeIf(message -> read.containsKey(message)
                            || messages.withId(message).isEmpty());
            withheld.removeIf(message -> messages.withId(message).isEmpty());
        }
    }

    private Optional<BatchSent> settle(long request, int tokens) {
        Optional<BatchSent> sent = Optional.ofNullable(awaited.remove(request));
        sent.ifPresent(found -> spend(found, 0, tokens - found.estimate()));
        return sent;
    }

    private void spend(BatchSent sent, int calls, int tokens) {
        byMonth.merge(monthOf(sent.at()), new Spending(calls, tokens), Spending::plus);
        if (sent.date() != null) {
            nightlyTokens.merge(sent.date().toString(), tokens, Integer::sum);
            if (nightlyTokens.size() > DATES_KEPT) {
                nightlyTokens.pollFirstEntry();
            }
        }
    }

    private static String monthOf(Instant at) {
        return YearMonth.from(at.atOffset(ZoneOffset.UTC)).toString();
    }

    private void take(BatchSent sent, BatchRead answer) {
        for (long message : answer.again() ? List.<Long>of() : sent.messages()) {
            read.merge(
                    message,
                    new Read(answer.request(), sent.backfill(), sent.model(), false, sent.backfill()),
                    (old, anew) -> old.undone()
                            ? anew
                            : new Read(old.request(), old.backfill(), old.model(), false, anew.lastBackfill()));
        }
        marks.addAll(answer.marks());
        if (sent.backfill() > 0) {
            learnedByBackfill
                    .computeIfAbsent(sent.backfill(), number -> new ArrayList<>())
                    .addAll(answer.learned());
        }
    }

    public Optional<Read> read(long message) {
        return Optional.ofNullable(read.get(message));
    }

    public boolean calledSensitive(TextId fact) {
        return marks.contains(Marked.as(fact, Trait.SENSITIVE));
    }

    /** Empty until the reader has weighed it. */
    public Optional<Importance> importance(TextId subject) {
        return Optional.ofNullable(weighed.get(subject.value()));
    }

    /** By the subject's id. What is read in shadow changes nothing. */
    Map<Long, Importance> weighedUnder(Settings settings) {
        return settings.text(Setting.READER_MODE).equals("shadow") ? Map.of() : new HashMap<>(weighed);
    }

    public boolean withheld(long message) {
        return withheld.contains(message);
    }

    /** How often a request that held only this message got no usable answer. */
    public int failuresAlone(long message) {
        return failuresAlone.getOrDefault(message, 0);
    }

    public Optional<RequestsShrunk> shrunk() {
        return Optional.ofNullable(shrunk);
    }

    public int tokensOn(LocalDate date) {
        return nightlyTokens.getOrDefault(date.toString(), 0);
    }

    /** In the calendar month of this time, by UTC. */
    public Spending spentIn(Instant month) {
        return byMonth.getOrDefault(monthOf(month), new Spending(0, 0));
    }

    /** One that was stopped goes on under its number, so that one undo takes all of it back. */
    public int nextBackfill() {
        return backfillUnfinished ? lastBackfill : lastBackfill + 1;
    }

    /** Whether an import is running or was stopped. No night goes on with it. */
    public boolean importUnfinished() {
        return importUnfinished;
    }

    public boolean everSent() {
        return !byMonth.isEmpty();
    }

    /** The backfills that stand, each with the facts that it learned. */
    public NavigableMap<Integer, List<Long>> backfills() {
        return Collections.unmodifiableNavigableMap(learnedByBackfill);
    }

    public long rereadUpTo() {
        return rereadUpTo;
    }

    public Optional<String> stopped() {
        return Optional.ofNullable(stopped);
    }

    Set<Long> leftToRules() {
        return Set.copyOf(withheld);
    }

    /** A mark only holds a fact back, so it stays in every mode. But what is read in shadow changes nothing. */
    List<Marked> marksUnder(Settings settings) {
        return List.copyOf(settings.text(Setting.READER_MODE).equals("shadow") ? marksThatCounted : marks);
    }

    /** How far it had come with a night's window, under these settings. */
    ReaderFindings countedUnder(Settings settings, Collection<Message> window) {
        if (!settings.text(Setting.READER_MODE).equals("on")) {
            return new ReaderFindings(Map.of(), 0, null);
        }
        ChatTrust trust = new ChatTrust(settings);
        Map<Long, String> readers = new HashMap<>();
        int backlog = 0;
        for (Message message : window) {
            Read found = read.get(message.id());
            if (found != null) {
                readers.put(message.id(), found.model());
            } else if (trust.maySend(message.chat()) && !withheld.contains(message.id())) {
                readers.put(message.id(), "");
                backlog += message.speech().isPresent() ? 1 : 0;
            }
        }
        return new ReaderFindings(readers, backlog, stopped);
    }
}
