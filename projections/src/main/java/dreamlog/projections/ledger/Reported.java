package dreamlog.projections.ledger;

import dreamlog.events.Decisions;
import dreamlog.events.Decisions.MergeQuestion;
import dreamlog.events.Decisions.Shown;
import dreamlog.events.Event;
import dreamlog.events.LogEvent.Purged;
import dreamlog.events.NightEvent.NightClosed;
import dreamlog.events.NightEvent.NightOpened;
import dreamlog.events.SessionEvent.ReportAcknowledged;
import dreamlog.events.TakeoverEvent;
import dreamlog.events.TakeoverEvent.StateImported;
import dreamlog.projections.fold.Stored;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * What the reports have shown, and so rests for a while.
 *
 * <p>Showing an item is provisional. It starts to rest only when the agent acknowledges the report, so a failed turn loses nothing.
 */
@Stored
public final class Reported {
    /** A time further ahead than this comes from a wrong clock. */
    public static final Duration CLOCK_PLAY = Duration.ofDays(1);

    private static final Duration ACKNOWLEDGED_WITHIN = Duration.ofDays(7);

    /** Twice the longest cooldown that anyone would set. */
    private static final Duration MARKS_KEPT = Duration.ofDays(2 * 366);

    private final Map<String, Instant> marks = new HashMap<>();
    private final NavigableMap<Integer, Unacknowledged> unacknowledged = new TreeMap<>();
    private final SortedSet<TakeoverEvent.Part> imported = new TreeSet<>();
    private Instant nightAt = Instant.EPOCH;

    /** A report that had work for the agent, and has had no answer. */
    public record Unacknowledged(int night, Instant at, List<Shown> shown, List<Integer> proposals) {}

    void apply(Event event) {
        if (event instanceof NightOpened opened) {
            nightAt = opened.at();
        } else if (event instanceof NightClosed closed) {
            close(closed.night(), closed.decisions());
        } else if (event instanceof ReportAcknowledged acknowledged) {
            Optional.ofNullable(unacknowledged.remove(acknowledged.night()))
                    .ifPresent(report -> report.shown().forEach(shown -> mark(shown, report.at())));
        } else if (event instanceof StateImported state) {
            imported.add(state.part());
            state.resting().forEach(resting -> mark(resting.shown(), resting.since()));
        } else if (event instanceof Purged purged) {
            Set<String> barred = new HashSet<>(purged.barred());
            marks.keySet().removeIf(mark -> barred.contains(mark.substring(mark.indexOf(' ') + 1)));
        }
    }

    private void close(int night, Decisions decisions) {
        List<Shown> provisional = new ArrayList<>();
        for (Shown shown : decisions.shown()) {
            switch (shown.bucket()) {
                case Buckets.LIFTED -> marks.remove(shown.key());
                case Buckets.REWRITTEN_ENTRIES -> mark(shown, nightAt);
                default -> provisional.add(shown);
            }
        }
        unacknowledged.values().removeIf(report -> report.at().isBefore(nightAt.minus(ACKNOWLEDGED_WITHIN)));
        if (decisions.wakes()) {
            List<Integer> numbers =
                    decisions.questions().stream().map(MergeQuestion::number).toList();
            unacknowledged.put(night, new Unacknowledged(night, nightAt, provisional, numbers));
        }
        if (night % 30 == 0) {
            Instant oldest = nightAt.minus(MARKS_KEPT);
            marks.entrySet()
                    .removeIf(mark -> mark.getValue().isBefore(oldest)
                            && !Buckets.UNTIL_LIFTED.contains(
                                    mark.getKey().substring(0, mark.getKey().indexOf(' '))));
        }
    }

    private void mark(Shown shown, Instant at) {
        marks.merge(
                shown.bucket() + " " + shown.key(),
                at,
                (old, given) ->
                        old.isAfter(given) && (nightAt.equals(Instant.EPOCH) || !old.isAfter(nightAt.plus(CLOCK_PLAY)))
                                ? old
                                : given);
    }

    Instant nightAt() {
        return nightAt;
    }

    void addAll(Reported other) {
        marks.putAll(other.marks);
        unacknowledged.putAll(other.unacknowledged);
        imported.addAll(other.imported);
        nightAt = other.nightAt;
    }

    /** Whether this part of hermes-dreaming's state is in the log. */
    public boolean imported(TakeoverEvent.Part part) {
        return imported.contains(part);
    }

    public Optional<Instant> shownAt(String bucket, String key) {
        return Optional.ofNullable(marks.get(bucket + " " + key));
    }

    public Optional<Instant> lastShownAt() {
        return marks.values().stream().max(Instant::compareTo);
    }

    public List<Unacknowledged> unacknowledged() {
        return List.copyOf(unacknowledged.values());
    }
}
