package dreamlog.pipeline.sources.chats;

import dreamlog.events.SessionEvent.MessageMoved;
import dreamlog.events.SessionEvent.MessageReceived;
import dreamlog.events.SessionEvent.MessagesMissed;
import dreamlog.events.SessionEvent.SessionsRead;
import dreamlog.events.TextId;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.HermesConfig;
import dreamlog.pipeline.journal.Journal;
import dreamlog.projections.ledger.Ledger;
import dreamlog.projections.messages.Messages;
import dreamlog.projections.settings.Setting;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** We keep no message longer than Hermes does, but for the quotes of what it only pruned. This notes the rows that it has deleted; a week later their text goes. */
public final class Retention {
    private static final Duration GRACE = Duration.ofDays(7);
    private static final int USUAL_RETENTION_DAYS = 90;
    private static final int QUOTES = 3;
    private static final int QUOTE_LENGTH = 500;

    private Retention() {}

    /** The count of rows tells, unless we hold messages that it never included. Ask before copying any more. */
    static boolean mayHaveDeletions(Messages messages, StateDb db, SessionsRead end) {
        return messages.aheadOfCursor()
                || messages.cursor()
                        .filter(cursor -> cursor.generation() == end.generation()
                                && end.rows() < cursor.rows() + db.countBetween(cursor.lastRow(), end.lastRow()))
                        .isPresent();
    }

    /** It reads the log's old messages, so it runs only if there may be deletions: a usual night's cost must not follow the home's age. */
    static void noteDeletions(Context context, Journal journal, StateDb db, SessionsRead end) {
        Messages messages = journal.ledger().messages();
        long[] present = db.allIds();
        Set<Long> withText = new HashSet<>();
        Set<Long> aged = new HashSet<>();
        Instant prunedBefore = prunedBefore(context);
        NavigableSet<Long> missing = new TreeSet<>();
        journal.log().reread(Set.of("MessageReceived", "MessageMoved")::contains, recorded -> {
            if (recorded.event() instanceof MessageReceived received && received.speech() != null) {
                withText.add(recorded.seq());
                if (received.at().isBefore(prunedBefore)) {
                    aged.add(recorded.seq());
                }
                if (received.generation() == end.generation() && Arrays.binarySearch(present, received.row()) < 0) {
                    missing.add(recorded.seq());
                }
            } else if (recorded.event() instanceof MessageMoved moved) {
                missing.remove(moved.message());
                if (withText.contains(moved.message())
                        && moved.generation() == end.generation()
                        && Arrays.binarySearch(present, moved.row()) < 0) {
                    missing.add(moved.message());
                }
            }
        });
        missing.removeAll(messages.missedSince().keySet());
        journal.log()
                .keyless(missing.stream().map(message -> TextId.of(message, 0)).toList())
                .forEach(gone -> missing.remove(gone.seq()));
        aged.retainAll(missing);
        missing.removeAll(quotedAmong(aged, journal));
        if (!missing.isEmpty()) {
            journal.add(new MessagesMissed(context.now(), List.copyOf(missing)));
        }
    }

    /** Hermes prunes idle sessions by itself, which is nobody's wish to have their words erased. */
    private static Instant prunedBefore(Context context) {
        HermesConfig hermes = context.config().hermes();
        int days = hermes.text("sessions.retention_days")
                .filter(text -> text.matches("\\d{1,5}"))
                .map(Integer::parseInt)
                .orElse(USUAL_RETENTION_DAYS);
        return hermes.on("sessions.auto_prune", true) ? context.now().minus(Duration.ofDays(days)) : Instant.MIN;
    }

    /** The latest few short messages behind each live fact and entry. They are weighed again at each later pruning. */
    private static Set<Long> quotedAmong(Set<Long> pruned, Journal journal) {
        if (pruned.isEmpty()) {
            return Set.of();
        }
        Set<TextId> believed = new HashSet<>();
        journal.ledger().facts().live().forEach(fact -> believed.add(fact.text()));
        journal.ledger().memory().current().stream()
                .flatMap(memory -> memory.files().stream())
                .flatMap(file -> file.entries().stream())
                .flatMap(entry -> Stream.ofNullable(entry.text()))
                .forEach(believed::add);
        Map<TextId, NavigableSet<Long>> behind = new HashMap<>();
        journal.log().linksTo(believed, link -> {
            if (pruned.contains(link.message()) && !link.evidence().isEmpty()) {
                behind.computeIfAbsent(link.subject(), subject -> new TreeSet<>())
                        .add(link.message());
            }
        });
        return behind.values().stream()
                .flatMap(messages -> messages.descendingSet().stream()
                        .filter(message -> journal.texts()
                                .find(TextId.of(message, 0))
                                .filter(words -> words.length() <= QUOTE_LENGTH)
                                .isPresent())
                        .limit(QUOTES))
                .collect(Collectors.toSet());
    }

    /** The messages whose text is now to go. */
    public static Set<Long> due(Context context, Ledger ledger) {
        Instant longEnough = context.now().minus(GRACE);
        return context.settings().on(Setting.KEEP_DELETED_TEXT)
                ? Set.of()
                : ledger.messages().missedSince().entrySet().stream()
                        .filter(missed -> !missed.getValue().isAfter(longEnough))
                        .map(Map.Entry::getKey)
                        .collect(Collectors.toSet());
    }
}
