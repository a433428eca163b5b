package dreamlog.ops.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dreamlog.events.log.LogDamaged;
import dreamlog.events.log.WritePoint;
import dreamlog.pipeline.app.NightRun;
import dreamlog.pipeline.journal.Checkpoint;
import dreamlog.pipeline.models.Outcome;
import dreamlog.replay.audit.Audit;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Months in the life of one home, all drawn from a seed: the real pipeline on real files, with every invariant watching.
 *
 * <p>What it leaves out:
 *
 * <ul>
 *   <li>A crash is an error thrown at a write point. It does not model a power cut that loses writes which were never forced.
 *   <li>The clock is never behind while {@code state.db} is locked. A forget then has only the clock to tell old messages from new.
 *   <li>A restored database holds nothing that Dreamlog never saw, since a forget cannot recognise such text.
 *   <li>A repair leaves the diary's sections alone, even those of lost nights, so they are not compared with a rebuild.
 * </ul>
 */
final class Simulation implements AutoCloseable {
    private static final int STEPS = 120;

    private final Dice dice;
    private final World world;
    private final List<Invariant> invariants;
    private final Commands commands;
    private final Family family;
    private final Owner owner;
    private final List<Runnable> steps = new ArrayList<>();
    private List<Backup> backups = List.of();

    Simulation(long seed, Path folder) {
        dice = new Dice(seed);
        world = new World(folder, !dice.oneIn(4), !dice.oneIn(5));
        invariants = List.of(
                new ForgottenStaysForgotten(world),
                new ProposalNumbersNeverRepeat(world),
                new NothingIsCountedTwice(world),
                new NothingIsLost(world),
                new NoMessageOutlivesHermes(world),
                new WhatIfNothingChanged(world),
                new VetoOnlyRemovesCountedPairs(),
                new ReplayEqualsReported(world),
                new IncrementalEqualsRebuilt(world));
        commands = new Commands(world, invariants);
        family = new Family(world, dice);
        owner = new Owner(world, commands, family, dice);

        weigh(36, family::talk);
        weigh(8, family::addFact);
        weigh(7, family::changeFact);
        weigh(3, family::editMemory);
        weigh(3, family::compact);
        weigh(2, family::rewind);
        weigh(2, family::prune);
        weigh(1, family::bringUpAgain);
        weigh(3, owner::answer);
        weigh(1, owner::reject);
        weigh(4, this::forget);
        weigh(12, this::night);
        weigh(2, this::disturbedNight);
        weigh(2, () -> commands.extract().ifPresent(family::handle));
        weigh(2, commands::sweep);
        weigh(5, commands::pollTail);
        weigh(2, this::checkpoint);
        weigh(5, () -> world.note("set " + world.settings.changeOne(dice)));
        weigh(4, this::stepClock);
        weigh(5, this::changeOutages);
        weigh(5, this::armCrash);
        weigh(2, this::damage);
        weigh(3, this::backUpOrRestore);
    }

    /** Each seed has its own mix, and leaves some steps out, so that rare combinations become common in some. */
    private void weigh(int weight, Runnable step) {
        int factor = weight > 7 ? 2 : dice.among(List.of(0, 1, 2, 2, 5));
        steps.addAll(Collections.nCopies(weight * factor, step));
    }

    World world() {
        return world;
    }

    void run() {
        IntStream.range(0, 4).forEach(fact -> family.addFact());
        for (int step = 0; step < STEPS; step++) {
            world.clock.move(Duration.ofMinutes(1 + dice.below(dice.oneIn(3) ? 20 : 900)));
            dice.among(steps).run();
        }
        // Whatever has happened, the next run must just work.
        world.crashes.disarm();
        world.chatsLocked.set(false);
        world.storeLocked.set(false);
        assertThat(commands.night()).isPresent();
        invariants.forEach(Invariant::inDepth);
    }

    private void night() {
        commands.night().ifPresent(night -> {
            if (dice.oneIn(8)) {
                invariants.forEach(Invariant::inDepth);
            }
            Optional.ofNullable(night.payload()).ifPresent(family::handle);
        });
    }

    private void disturbedNight() {
        Runnable other = dice.among(
                List.<Runnable>of(this::forget, this::forget, owner::answer, owner::reject, this::talkAndTail));
        Interlude meanwhile = new Interlude(dice.among(List.of(Interlude.When.values())), () -> {
            world.note("in the midst of the night:");
            other.run();
        });
        if (meanwhile.when() == Interlude.When.WHILE_THE_JUDGE_IS_ASKED) {
            world.provider.duringNextRequest(meanwhile.meanwhile());
        }
        Optional<NightRun.Result> night = commands.night(world.provider::judge, world.crashes, meanwhile);
        world.provider.duringNextRequest(() -> {});
        night.map(NightRun.Result::payload).ifPresent(family::handle);
    }

    private void talkAndTail() {
        family.talk();
        family.changeFact();
        commands.pollTail();
    }

    private void forget() {
        if (dice.oneIn(3)) {
            armCrash();
        }
        owner.forget();
    }

    /** A real one takes thousands of events to fall due. */
    private void checkpoint() {
        commands.append("checkpoint", (context, journal) -> {
            journal.checkpoint();
            return true;
        });
    }

    private void armCrash() {
        WritePoint point = dice.among(List.copyOf(EnumSet.range(WritePoint.KEYS_COMMITTED, WritePoint.FILE_REPLACED)));
        world.crashes.arm(
                point, point == WritePoint.FORGET_NOTED ? 0 : dice.below(point == WritePoint.RECORD_APPENDED ? 12 : 3));
    }

    /**
     * While {@code state.db} is locked, a forget can tell earlier messages from later ones only by the clock. So the clock
     * is never behind during such an outage.
     */
    private void stepClock() {
        Duration step = dice.oneIn(3) && !world.chatsLocked.on()
                ? Duration.ofHours(-1L - dice.below(72))
                : Duration.ofDays(2L + dice.below(40));
        world.note("the clock steps by " + step);
        world.clock.move(step);
    }

    private void changeOutages() {
        world.chatsLocked.set(dice.oneIn(5) && !world.clock.behind());
        world.storeLocked.set(dice.oneIn(5));
        Outcome judge =
                dice.oneIn(4) ? dice.among(List.of(Outcome.FAIL_NET, Outcome.FAIL_AUTH, Outcome.UNKNOWN)) : Outcome.OK;
        world.provider.answerWith(judge);
        world.note("state.db locked: " + world.chatsLocked.on() + ", store locked: " + world.storeLocked.on()
                + ", judge: " + judge);
    }

    /** A backup may hold what Dreamlog never saw, and so could not forget. These hold nothing of the kind. */
    private void backUpOrRestore() {
        if (world.chatsLocked.on() || world.storeLocked.on() || world.promises.anyOwed()) {
            return;
        }
        if (backups.isEmpty()) {
            if (commands.append("catch up", (context, journal) -> true).isPresent()) {
                backups = List.of(
                        world.chats.backUp(
                                world.scratch.resolve("chats-" + world.story().size())),
                        world.store.backUp(
                                world.scratch.resolve("facts-" + world.story().size())));
                world.note("backed up Hermes");
            }
            return;
        }
        if (dice.oneIn(2) && !world.chats.prunedSinceBackup()) {
            backups.get(0).restore();
            world.note("restored state.db");
        } else {
            backups.get(1).restore();
            world.note("restored the store");
        }
        backups = List.of();
    }

    /** A forget that has not got as far as the key file can be lost with the log, so none is under way here. */
    private void damage() {
        if (!world.hasLog() || world.promises.anyOwed() || world.crashes.headLags() || world.storeLocked.on()) {
            return;
        }
        commands.stopTail();
        try {
            if (dice.oneIn(3)) {
                TornBackup backup = new TornBackup(world.home, dice);
                commands.night(world.provider::judge, backup, null);
                world.note("restored " + backup);
                backup.restore();
            } else {
                Damage damage = dice.among(List.of(Damage.values()));
                world.note("damage: " + damage);
                damage.strike(world.home, dice);
                assertThat(Audit.of(world.home, null, 1, warning -> {}).damage())
                        .as("the damage that an audit finds")
                        .isNotNull();
                assertNightRefuses();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        commands.repair();
    }

    /** A night that resumes from a checkpoint does not read the records before it, so it need not notice. */
    private void assertNightRefuses() throws IOException {
        if (!Files.exists(Checkpoint.fileIn(world.home.log()))) {
            byte[] queue = Files.readAllBytes(Damage.queueOf(world.home));
            String report = World.read(world.home.report());
            assertThatThrownBy(commands::night).as("a night on a damaged log").isInstanceOf(LogDamaged.class);
            assertThat(Arrays.mismatch(Files.readAllBytes(Damage.queueOf(world.home)), queue))
                    .as("where that night changed the queue")
                    .isEqualTo(-1);
            assertThat(World.read(world.home.report())).isEqualTo(report);
        }
    }

    @Override
    public void close() {
        commands.close();
        world.close();
    }
}
