package dreamlog.replay.past;

import static java.util.Objects.requireNonNull;

import dreamlog.events.BadUsage;
import dreamlog.events.Failure;
import dreamlog.events.NightEvent.NightClosed;
import dreamlog.events.NightEvent.NightOpened;
import dreamlog.events.Recorded;
import dreamlog.events.Texts;
import dreamlog.events.log.LogReader;
import dreamlog.events.log.Position;
import dreamlog.pipeline.home.Home;
import dreamlog.pipeline.journal.Checkpoint;
import dreamlog.projections.ledger.Ledger;
import dreamlog.projections.ledger.Night;
import dreamlog.projections.ledger.NightInput;
import dreamlog.projections.ledger.Nights;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A home's log, open for reading only. */
public final class Past implements AutoCloseable {
    private final Path folder;
    private final LogReader log;

    /** Some nights in order, and where the fold that leads to them may start. */
    public record Selection(List<Night> nights, @Nullable Checkpoint start) {}

    /** Follows the fold. */
    public interface Visitor {
        /** Is told of every event, before the ledger takes it. */
        default void event(Recorded recorded) {}

        /** A selected night opens. The ledger is valid only during the call. */
        default void opening(Night night, Ledger ledger) {}

        void closed(Moment moment);
    }

    public Past(Home home) {
        folder = home.log();
        log = LogReader.open(folder);
    }

    public LogReader log() {
        return log;
    }

    public Texts texts() {
        return log.texts();
    }

    public List<Night> nights() {
        return nightsAfter(Position.START);
    }

    private List<Night> nightsAfter(Position position) {
        List<Night> nights = new ArrayList<>();
        log.skim(position, LogReader.Wanted.ofType(Nights.WITHOUT_FINDINGS), Nights.each(nights::add));
        return nights;
    }

    /** One night: its number, its date (the last of that date), or {@code last}. */
    public Selection one(String night) {
        if (night.contains("..")) {
            throw new BadUsage("This command takes one night, not a range.");
        }
        Optional<Checkpoint> start = night.equalsIgnoreCase("last")
                ? Checkpoint.read(folder).filter(saved -> log.holds(saved.position()))
                : Optional.empty();
        List<Night> recent = start.map(saved -> nightsAfter(saved.position())).orElse(List.of());
        List<Night> nights = recent.isEmpty() ? nights() : recent;
        return new Selection(
                List.of(nights.get(indexOf(night, nights, true))), recent.isEmpty() ? null : start.orElse(null));
    }

    /** {@code NIGHT} or {@code NIGHT..NIGHT}, where either end may be left out; all nights if there is no text. */
    public Selection range(@Nullable String range) {
        if (range != null && !range.contains("..")) {
            return one(range);
        }
        List<Night> nights = nights();
        String[] ends = (range == null ? ".." : range).split("\\.\\.", 2);
        int from = ends[0].isBlank() ? 0 : indexOf(ends[0], nights, false);
        int to = ends[1].isBlank() ? nights.size() - 1 : indexOf(ends[1], nights, true);
        if (from > to && !nights.isEmpty()) {
            throw new BadUsage("The range runs backwards. Put the earlier night first.");
        }
        return new Selection(nights.subList(from, to + 1), null);
    }

    private static int indexOf(String typed, List<Night> nights, boolean lastOfDate) {
        String name = typed.strip().toLowerCase(Locale.ROOT);
        if (!name.matches("last|\\d{1,9}|\\d{4}-\\d\\d-\\d\\d")) {
            throw new BadUsage("A night is a number, a date such as 2026-12-31, or last.");
        }
        return IntStream.range(0, nights.size())
                .filter(i -> name.equals("last")
                        || name.equals(nights.get(i).date().toString())
                        || name.equals(Integer.toString(nights.get(i).number())))
                .reduce((first, later) -> lastOfDate || name.equals("last") ? later : first)
                .orElseThrow(() -> new Failure(
                        nights.isEmpty()
                                ? "No night has run yet. Run `dreamlog night` first."
                                : "There is no night " + name + ". `dreamlog nights` lists them."));
    }

    /** Asked for by its number alone, even the last night would be folded from the start and not from the checkpoint. */
    public Moment moment(int night) {
        Moment last = one("last").nights().get(0).number() == night ? moment("last") : null;
        return last != null && last.night().number() == night ? last : moment(Integer.toString(night));
    }

    public Moment moment(String night) {
        List<Moment> moments = new ArrayList<>(1);
        walk(one(night), Duration.ZERO, moments::add);
        return moments.get(0);
    }

    /**
     * Folds the log, stopping at each selected night, and returns the position at its end.
     *
     * @param window messages are kept at least this far back from each night
     */
    public Position walk(Selection selection, Duration window, Visitor visitor) {
        List<Night> nights = selection.nights();
        Instant[] floors = new Instant[nights.size()];
        for (int i = nights.size() - 1; i >= 0; i--) {
            Instant own = nights.get(i)
                    .opened()
                    .at()
                    .minus(Collections.max(
                            List.of(window, nights.get(i).decisions().frame().window())));
            floors[i] = (i + 1 < floors.length && floors[i + 1].isBefore(own)) ? floors[i + 1] : own;
        }
        Checkpoint start = selection.start();
        boolean resume = start != null && !start.ledger().messages().floor().isAfter(floors[0]);
        Ledger ledger = start != null && resume ? start.ledger() : new Ledger();
        return log.read(
                start != null && resume ? start.position() : Position.START, new Walk(ledger, nights, floors, visitor));
    }

    private static final class Walk implements Consumer<Recorded> {
        private final Ledger ledger;
        private final List<Night> nights;
        private final Instant[] floors;
        private final Visitor visitor;
        private int next;
        private @Nullable NightInput input;

        Walk(Ledger ledger, List<Night> nights, Instant[] floors, Visitor visitor) {
            this.ledger = ledger;
            this.nights = nights;
            this.floors = floors;
            this.visitor = visitor;
            raiseFloor();
        }

        private void raiseFloor() {
            ledger.messages().raiseFloor(next < floors.length ? floors[next] : Instant.MAX);
        }

        @Override
        public void accept(Recorded recorded) {
            visitor.event(recorded);
            if (next == nights.size()) {
                return;
            }
            ledger.apply(recorded);
            Night night = nights.get(next);
            if (recorded.event() instanceof NightOpened opened && opened.night() == night.number()) {
                // A night that never closed is opened again under its number; the last opening is the one that counts.
                input = NightInput.of(ledger, opened);
                visitor.opening(night, ledger);
            } else if (recorded.event() instanceof NightClosed closed && closed.night() == night.number()) {
                visitor.closed(
                        new Moment(night, requireNonNull(input), ledger.nights().findings()));
                next++;
                raiseFloor();
            }
        }
    }

    @Override
    public void close() {
        log.close();
    }
}
