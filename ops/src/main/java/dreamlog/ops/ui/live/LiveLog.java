package dreamlog.ops.ui.live;

import dreamlog.events.Failure;
import dreamlog.events.LogEvent.ForgetFinished;
import dreamlog.events.LogEvent.Purged;
import dreamlog.events.Recorded;
import dreamlog.events.log.Position;
import dreamlog.pipeline.app.Follower;
import dreamlog.pipeline.app.Watched;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.Home;
import dreamlog.projections.ledger.Ledger;
import dreamlog.projections.proposals.Proposal;
import dreamlog.replay.past.History;
import dreamlog.replay.past.Past;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Follows the log, whoever writes it.
 *
 * <p>Every look opens the log afresh, so each text that is served has just been unsealed with a key that still exists.
 * The only texts kept between looks are in the {@link Cache}, which is let go with its epoch.
 */
public final class LiveLog {
    /** A file changed this lately could change again and keep its time. */
    private static final long SETTLED_AFTER_MS = 2000;

    /** Questions lapse and plans pass without any write. Every zone's midnight ends such a period. */
    private static final long PERIOD_SECONDS = 300;
    /** Most of a log. They change no view until a night or the reader has read them. */
    private static final Set<String> UNSEEN = Set.of("MessageReceived", "MessageMoved", "MessagesMissed");

    private final Home home;
    private final Supplier<Context> contexts;
    private final Supplier<Past> pasts;
    private final Follower follower;
    private final Object lengthyWork = new Object();
    /** Held by whoever uses the follower. The pulse never waits for it. */
    private final ReentrantLock reading = new ReentrantLock();

    private History history = new History();
    private Cache cache = new Cache();
    private Position position = Position.START;
    private int epoch;
    private long revision;
    private long questions;
    private List<Path> files = List.of();
    private @Nullable String trouble;
    private String settledState = "";

    /** @param pasts opens the log as a command does, finishing an interrupted forget first */
    public LiveLog(Supplier<Context> contexts, Supplier<Past> pasts) {
        this.home = contexts.get().home();
        this.contexts = contexts;
        this.pasts = pasts;
        follower = new Follower(contexts);
    }

    /** Opens the log only if its key file has changed, as it does with every write. */
    public synchronized Pulse poll(Instant now) {
        Path keys = home.log().resolve("keys.db");
        String state = Watched.stateOf(List.of(keys));
        if (!state.equals(settledState)) {
            boolean settled = System.currentTimeMillis() - keys.toFile().lastModified() > SETTLED_AFTER_MS;
            refresh();
            settledState = settled ? state : "";
        }
        if (trouble == null && reading.tryLock()) {
            try {
                Ledger present = follower.ledger(position);
                questions = present.proposals().all().stream()
                        .filter(one -> one.state(present.facts()::withId, now).status() == Proposal.Status.OPEN)
                        .count();
                files = present.memory().files().stream()
                        .map(file -> home.resolve(file.path()))
                        .toList();
            } catch (RuntimeException | InternalError e) {
                startOver(Failure.describe(e));
            } finally {
                reading.unlock();
            }
        }
        return new Pulse(
                epoch, position.seq(), revision, history.lastNight(), questions, Watched.stateOf(files), trouble);
    }

    /** Returns the epoch. */
    public synchronized int refresh() {
        try (Past past = new Past(home)) {
            if (position.seq() > 0 && !past.log().holds(position)) {
                startOver(null);
            }
            position = past.log().read(position, type -> !UNSEEN.contains(type), this::take);
            trouble = null;
        } catch (RuntimeException | InternalError e) {
            // The history may have taken half of what was new.
            startOver(Failure.describe(e));
        }
        return epoch;
    }

    private void take(Recorded recorded) {
        history.accept(recorded);
        revision = recorded.seq();
        // Keys are destroyed between the two, so what was unsealed meanwhile has to go once more.
        if (recorded.event() instanceof Purged || recorded.event() instanceof ForgetFinished) {
            nextEpoch();
        }
    }

    private void startOver(@Nullable String cause) {
        if (position.seq() > 0) {
            nextEpoch();
        }
        history = new History();
        position = Position.START;
        revision = 0;
        trouble = cause;
    }

    private void nextEpoch() {
        epoch++;
        cache = new Cache();
    }

    /** Builds a view, and builds it again if something was erased meanwhile. */
    public <T> T look(Function<Look, T> view) {
        while (true) {
            try (Past past = pasts.get()) {
                Context context = contexts.get();
                int began;
                Look look;
                synchronized (this) {
                    began = refresh();
                    if (trouble != null) {
                        throw new Failure(trouble);
                    }

                    look = new Look(context, past, history, cache, () -> {
                        reading.lock();
                        return follower.present(context, past.log());
                    });
                }
                T seen = view.apply(look);
                if (refresh() == began) {
                    return seen;
                }
            } finally {
                if (reading.isHeldByCurrentThread()) {
                    reading.unlock();
                }
            }
        }
    }

    /** Changes with the log, with each file that a catch-up reads, and with the time. */
    public String state() {
        String sources = look(look -> look.context().now().getEpochSecond() / PERIOD_SECONDS + " "
                + Stream.of(Watched.values())
                        .map(source -> source.stateIn(look.context(), look.ledger()))
                        .toList());
        synchronized (this) {
            return position.seq() + " " + sources;
        }
    }

    /** For a view that folds the whole log again. One runs at a time, which bounds the memory. */
    public <T> T lookAtLength(Function<Look, T> view) {
        synchronized (lengthyWork) {
            return look(view);
        }
    }
}
