package dreamlog.pipeline.app;

import dreamlog.events.FactEvent;
import dreamlog.events.Failure;
import dreamlog.events.NightEvent.Sources;
import dreamlog.events.PersonEvent.ProposalAnswered;
import dreamlog.events.Recorded;
import dreamlog.pipeline.catchup.CatchUp;
import dreamlog.pipeline.effects.derived.DerivedFiles;
import dreamlog.pipeline.home.Config;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.journal.Journal;
import dreamlog.pipeline.sources.files.MemoryCatchUp;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Appends events as the home changes. It is only ever early: a night's own catch-up appends the same.
 *
 * <p>While nothing changes it looks at file sizes and times alone, holds no lock, and has no database open.
 */
public final class Tail implements AutoCloseable {
    /** Rewinds and edits show only in a whole catch-up, which may take up at most this share of the time. */
    private static final int WHOLE_PASS_SPACING = 20;

    private static final long MIN_SPACING_NANOS = 2_000_000_000L;
    private static final long RETRY_NANOS = 2_000_000_000L;
    private static final long HOUSEKEEPING_NANOS = 3_600_000_000_000L;

    private final Supplier<Config> configuration;
    private final Consumer<Seen> output;
    private final List<Recorded> fresh = new ArrayList<>();
    private final Map<Watched, String> states = new EnumMap<>(Watched.class);
    private final Provisional provisional = new Provisional();
    private Set<Watched> unsettled = EnumSet.noneOf(Watched.class);
    private Context context;
    private @Nullable Journal journal;
    private boolean wholeOwed = true;
    private long nextWhole = System.nanoTime();
    private long nextEverything = System.nanoTime();

    /** An event, with what a new message seems to say of the facts, by their ids: true if it confirms. */
    public record Seen(Recorded recorded, Map<String, Boolean> readings) {}

    Tail(Context context, Supplier<Config> configuration, Consumer<Seen> output) {
        this.context = context;
        this.configuration = configuration;
        this.output = output;
    }

    /** Catches up with whatever has changed. After a failure it can be called again, and starts afresh. */
    public void poll() {
        try {
            if (journal == null) {
                context = context.with(configuration.get());
                journal = Journal.open(context);
                journal.listen(fresh::add);
                nextEverything = System.nanoTime();
            }
            catchUp(journal);
        } catch (Failure e) {
            close();
            throw e;
        }
    }

    private void catchUp(Journal open) {
        Set<Watched> changed = EnumSet.noneOf(Watched.class);
        for (Watched source : Watched.values()) {
            String state = source.stateIn(context, open.ledger());
            if (!state.equals(states.put(source, state))) {
                changed.add(source);
            }
        }
        // A file's time is coarse, so a write just after we looked may not show: each change is followed up once.
        Set<Watched> due = EnumSet.copyOf(changed);
        due.addAll(unsettled);
        unsettled = changed;
        long start = System.nanoTime();
        if (due.contains(Watched.SETTINGS) && reconfigure(open)) {
            return;
        }
        if (start - nextEverything >= 0) {
            Sources sources = open.write(() -> new CatchUp(context, open).everything());
            nextEverything = start
                    + (sources.sessions().failed() || sources.facts().failed() ? RETRY_NANOS : HOUSEKEEPING_NANOS);
            open.letGoOfOldMessages();
        } else if (!due.isEmpty() || (wholeOwed && start - nextWhole >= 0)) {
            open.write(() -> follow(open, due, start));
        } else {
            return;
        }
        publish(open);
    }

    /** Returns whether the journal had to be closed, because a wider window needs messages that it has let go. */
    private boolean reconfigure(Journal open) {
        Context before = context;
        context = context.with(configuration.get());
        if (context.settings().byKey().equals(before.settings().byKey())) {
            return false;
        }
        open.close();
        journal = null;
        return true;
    }

    private boolean follow(Journal open, Set<Watched> due, long start) {
        CatchUp catchUp = new CatchUp(context, open);
        boolean whole = wholeOwed && start - nextWhole >= 0;
        boolean failed = false;
        if (whole || due.contains(Watched.SESSIONS) || due.contains(Watched.FACTS)) {
            failed = catchUp.sessions(whole).failed();
            wholeOwed = !whole || due.contains(Watched.SESSIONS);
        }
        if (whole) {
            nextWhole = start + Math.max(MIN_SPACING_NANOS, (System.nanoTime() - start) * WHOLE_PASS_SPACING);
        }
        if (due.contains(Watched.MEMORY)) {
            MemoryCatchUp.run(context, open);
        }
        if (due.contains(Watched.FACTS)) {
            failed |= catchUp.facts().problem().isPresent();
        }
        if (failed) {
            nextEverything = start + RETRY_NANOS;
        }
        return true;
    }

    private void publish(Journal open) {
        if (fresh.stream()
                .anyMatch(recorded ->
                        recorded.event() instanceof FactEvent || recorded.event() instanceof ProposalAnswered)) {
            open.write(() -> {
                new DerivedFiles(context, open).writeProposals();
                return true;
            });
        }
        Map<Long, Map<String, Boolean>> readings = provisional.read(context.settings(), open, fresh);
        fresh.forEach(recorded -> output.accept(new Seen(recorded, readings.getOrDefault(recorded.seq(), Map.of()))));
        fresh.clear();
        open.log().dropTexts();
    }

    @Override
    public void close() {
        if (journal != null) {
            journal.close();
            journal = null;
        }
        fresh.clear();
        provisional.reset();
    }
}
