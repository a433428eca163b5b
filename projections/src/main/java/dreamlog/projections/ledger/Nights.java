package dreamlog.projections.ledger;

import dreamlog.events.Event;
import dreamlog.events.Finding;
import dreamlog.events.NightEvent.FindingsRecorded;
import dreamlog.events.NightEvent.NightClosed;
import dreamlog.events.NightEvent.NightJudged;
import dreamlog.events.NightEvent.NightOpened;
import dreamlog.events.NightEvent.Verdict;
import dreamlog.events.Recorded;
import dreamlog.events.Step;
import dreamlog.projections.fold.Stored;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.settings.Settings;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The last night that closed, with its findings. A night that never closed leaves nothing here. */
@Stored
public final class Nights {
    /** The event types that make up a night, but for its findings. */
    public static final Predicate<String> WITHOUT_FINDINGS =
            Set.of("NightOpened", "NightJudged", "NightClosed")::contains;

    private final List<Finding> findings = new ArrayList<>();
    private @Nullable Night last;
    private @Nullable NightOpened opened;
    private @Nullable NightJudged judged;
    private @Nullable FindingsRecorded recorded;
    private List<Verdict> vetoes = List.of();
    private long openedAt;
    private long lastOpenedAt;
    private boolean inputSinceOpened;
    private boolean inputSinceLast;

    /** A fold that hands on each night as it closes. */
    public static Consumer<Recorded> each(Consumer<Night> visitor) {
        Nights nights = new Nights();
        return recorded -> {
            nights.apply(recorded);
            if (recorded.event() instanceof NightClosed) {
                nights.last().ifPresent(visitor);
            }
        };
    }

    void apply(Recorded next) {
        Event event = next.event();
        if (event instanceof NightOpened opening) {
            opened = opening;
            openedAt = next.seq();
            judged = null;
            recorded = null;
            inputSinceOpened = false;
        } else if (event instanceof NightJudged judgement) {
            judged = judgement;
        } else if (event instanceof FindingsRecorded changes) {
            recorded = changes;
        } else if (event instanceof NightClosed closed && opened != null) {
            if (recorded != null) {
                Set<Finding> gone = new HashSet<>(recorded.removed());
                // Most kinds lose nothing in a night, and need no hashing.
                Set<Class<?>> kinds =
                        gone.stream().<Class<?>>map(Finding::getClass).collect(Collectors.toSet());
                findings.removeIf(finding -> kinds.contains(finding.getClass()) && gone.contains(finding));
                findings.addAll(recorded.added());
            }
            last = new Night(opened, judged, closed.decisions());
            lastOpenedAt = openedAt;
            inputSinceLast = inputSinceOpened;
            recorded = null;
        } else if (event.bearsOn() != Step.NONE) {
            inputSinceOpened = true;
            inputSinceLast = true;
        }
    }

    /** The time of the night that is open, or was last. */
    Instant openedAt() {
        return opened == null ? Instant.EPOCH : opened.at();
    }

    /** What the open night no longer finds. */
    List<Finding> aboutToGo() {
        return recorded == null ? List.of() : recorded.removed();
    }

    /** The vetoes that the last night obeyed. */
    public List<Verdict> vetoes() {
        return vetoes;
    }

    /** Call it once a night has closed. */
    void noteVetoes(Settings settings) {
        vetoes = judged == null
                        || judged.degraded() != null
                        || !settings.text(Setting.JUDGE_MODE).equals("veto")
                ? List.of()
                : judged.verdicts().stream()
                        .filter(verdict -> verdict.vetoes(settings.number(Setting.JUDGE_TAU)))
                        .toList();
    }

    public Optional<Night> last() {
        return Optional.ofNullable(last);
    }

    /** The sequence number at which the last night stopped taking input. */
    public long lastOpenedAt() {
        return lastOpenedAt;
    }

    public int nextNumber() {
        return last == null ? 1 : last.number() + 1;
    }

    public boolean inputSinceLast() {
        return inputSinceLast;
    }

    public Set<Finding> findings() {
        return new LinkedHashSet<>(findings);
    }

    public FindingsRecorded changesTo(int night, Set<Finding> tonight) {
        Set<Finding> before = findings();
        return new FindingsRecorded(
                night,
                tonight.stream().filter(finding -> !before.contains(finding)).toList(),
                before.stream().filter(finding -> !tonight.contains(finding)).toList());
    }

    /** The same, without a copy. It is valid until the next event. */
    public List<Finding> found() {
        return Collections.unmodifiableList(findings);
    }
}
