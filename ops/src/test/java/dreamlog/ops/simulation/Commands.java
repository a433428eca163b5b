package dreamlog.ops.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.Failure;
import dreamlog.events.log.WritePoint;
import dreamlog.pipeline.app.Dreamlog;
import dreamlog.pipeline.app.NightRun;
import dreamlog.pipeline.app.Repair;
import dreamlog.pipeline.app.Tail;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.journal.Command;
import dreamlog.pipeline.journal.Journal;
import dreamlog.pipeline.judge.Judge;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Dreamlog's commands through the real pipeline, each as a process that may be killed. The invariants follow each. */
final class Commands implements AutoCloseable {
    private final World world;
    private final List<Invariant> invariants;
    private @Nullable Tail tail;

    Commands(World world, List<Invariant> invariants) {
        this.world = world;
        this.invariants = invariants;
    }

    Optional<NightRun.Result> night() {
        return night(world.provider::judge, world.crashes, null);
    }

    /**
     * Empty if it was killed.
     *
     * @param meanwhile what other processes do while the night reads or judges, which it does without the turn to write
     */
    Optional<NightRun.Result> night(
            Supplier<Judge> judge, Consumer<WritePoint> watcher, @Nullable Interlude meanwhile) {
        Context context = world.context(meanwhile == null ? warning -> {} : meanwhile, watcher);
        Optional<NightRun.Result> night =
                process("night", () -> new Dreamlog(context).night(false, judge, (result, texts) -> result));
        night.ifPresent(result -> {
            world.note("  night " + result.night().number() + (result.repeated() ? " again" : ""));
            if (meanwhile == null) {
                caughtUp();
            }
            invariants.forEach(invariant -> invariant.afterNight(result, meanwhile != null));
        });
        invariants.forEach(Invariant::afterCommand);
        return night;
    }

    /** The payload for the agent, if there is one. */
    Optional<ObjectNode> extract() {
        return catchingUp("gate extract", () -> new Dreamlog(context()).extractionJob())
                .flatMap(payload -> payload);
    }

    void sweep() {
        try {
            catchingUp("gate sweep", () -> new Dreamlog(context()).sweep(false).forgets());
        } catch (Failure e) {
            assertThat(world.storeLocked.on()).as(e.getMessage()).isTrue();
        }
    }

    /** A person's command, through the door. Empty if it was killed. */
    <T> Optional<T> act(String name, Command<T> command) {
        return catchingUp(name, () -> new Dreamlog(context()).run(command));
    }

    /** A repair that is killed is run again. */
    void repair() {
        Optional<Repair.Outcome> outcome = Optional.empty();
        while (outcome.isEmpty()) {
            outcome = process("repair", () -> new Dreamlog(context()).repair());
        }
        int lastNight = outcome.orElseThrow().lastNight();
        world.note("  " + outcome.orElseThrow().log().faults() + ", nights up to " + lastNight);
        caughtUp();
        invariants.forEach(invariant -> invariant.afterRepair(lastNight));
        invariants.forEach(Invariant::afterCommand);
    }

    /** A tail stays open between its polls, beside the other commands. It is only ever early, so nothing falls due. */
    void pollTail() {
        if (tail == null) {
            tail = new Dreamlog(context()).tail(world::config, seen -> {});
        }
        Tail running = tail;
        Supplier<Tail> poll = () -> {
            running.poll();
            return running;
        };
        if (process("tail polls", poll).isEmpty()) {
            stopTail();
        }
        invariants.forEach(Invariant::afterCommand);
    }

    void stopTail() {
        if (tail != null) {
            tail.close();
            tail = null;
        }
    }

    private <T> Optional<T> catchingUp(String name, Supplier<T> work) {
        Optional<T> result = process(name, work);
        if (result.isPresent()) {
            caughtUp();
        }
        invariants.forEach(Invariant::afterCommand);
        return result;
    }

    private <T> Optional<T> process(String name, Supplier<T> work) {
        world.note(name);
        try {
            return Optional.of(work.get());
        } catch (Crashes.Killed killed) {
            world.note("  " + killed.getMessage());
            return Optional.empty();
        }
    }

    private void caughtUp() {
        if (!world.storeLocked.on()) {
            world.store.wasRead();
            world.promises.fallDue();
        }
    }

    private Context context() {
        return world.context(warning -> {}, world.crashes);
    }

    @Override
    public void close() {
        stopTail();
    }

    /** The same, with whatever a test wants to do to the journal. */
    <T> Optional<T> append(String name, BiFunction<Context, Journal, T> action) {
        return act(name, (context, journal) -> {
            T result = action.apply(context, journal);
            return () -> result;
        });
    }
}
