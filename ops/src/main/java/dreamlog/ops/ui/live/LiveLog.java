package dreamlog.ops.ui.live;

import dreamlog.events.Failure;
import dreamlog.events.log.Position;
import dreamlog.pipeline.app.Watched;
import dreamlog.pipeline.home.Home;
import dreamlog.replay.past.Past;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Follows the log, whoever writes it.
 *
 * <p>Every look opens the log afresh, so each text that is served has just been unsealed with a key that still exists.
 * The only texts kept between looks are in the {@link Cache}, which is let go with its epoch.
 */
public final class LiveLog {
    /** A file changed this lately could change again and keep its time. */
    private static final long SETTLED_AFTER_MS = 2000;

    private final Home home;
    private final Supplier<Past> pasts;
    private final int threads;
    private final Object lengthyWork = new Object();
    private Fold fold = new Fold();
    private Position position = Position.START;
    private int epoch;
    private Cache cache = new Cache();
    private Snapshot snapshot = fold.snapshot(0, 0, Optional.empty());
    private String settledState = "";

    /** @param pasts opens the log as a command does, finishing an interrupted forget first */
    public LiveLog(Home home, Supplier<Past> pasts, int threads) {
        this.home = home;
        this.pasts = pasts;
        this.threads = threads;
    }

    public Home home() {
        return home;
    }

    /** Opens the log only if its key file has changed, as it does with every write. */
    public synchronized Snapshot poll() {
        Path keys = home.log().resolve("keys.db");
        String state = Watched.stateOf(List.of(keys));
        if (!state.equals(settledState)) {
            boolean settled = System.currentTimeMillis() - keys.toFile().lastModified() > SETTLED_AFTER_MS;
            refresh();
            settledState = settled ? state : "";
        }
        return snapshot;
    }

    public synchronized Snapshot refresh() {
        try (Past past = new Past(home)) {
            if (position.seq() > 0 && !past.log().holds(position)) {
                startOver();
            }
            int erasures = fold.erasures();
            position = past.log().read(position, Fold::wants, fold);
            if (fold.erasures() != erasures) {
                nextEpoch();
            }
            if (snapshot.records() != position.seq()
                    || snapshot.epoch() != epoch
                    || snapshot.trouble().isPresent()) {
                snapshot = fold.snapshot(epoch, position.seq(), Optional.empty());
            }
        } catch (RuntimeException | InternalError e) {
            // The fold may have taken half of what was new.
            startOver();
            snapshot = fold.snapshot(epoch, 0, Optional.of(Failure.describe(e)));
        }
        return snapshot;
    }

    private void startOver() {
        if (position.seq() > 0) {
            nextEpoch();
        }
        fold = new Fold();
        position = Position.START;
    }

    private void nextEpoch() {
        epoch++;
        cache = new Cache();
    }

    /** Builds a view, and builds it again if something was erased meanwhile. */
    public <T> T look(Function<Look, T> view) {
        while (true) {
            try (Past past = pasts.get()) {
                Look look = begin(past);
                T seen = view.apply(look);
                if (refresh().epoch() == look.snapshot().epoch()) {
                    return seen;
                }
            }
        }
    }

    /** For a view that folds the whole log again. One runs at a time, which bounds the memory. */
    public <T> T lookAtLength(Function<Look, T> view) {
        synchronized (lengthyWork) {
            return look(view);
        }
    }

    private synchronized Look begin(Past past) {
        refresh().trouble().ifPresent(trouble -> {
            throw new Failure(trouble);
        });
        return new Look(home, snapshot, past, cache, threads);
    }
}
