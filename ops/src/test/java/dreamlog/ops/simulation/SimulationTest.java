package dreamlog.ops.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dreamlog.events.EventJson;
import dreamlog.events.log.LogReader;
import dreamlog.events.log.Position;
import dreamlog.events.log.PrivateFiles;
import dreamlog.events.log.WritePoint;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs seeds of the {@link Simulation}. {@code -Dsim.seed} is the first, and {@code -Dsim.seeds} how many. */
class SimulationTest {
    private static final int USUAL_SEEDS = 36;

    @Test
    void everyInvariantHoldsOnEverySeed(@TempDir(factory = InMemoryIfPossible.class) Path scratch) throws IOException {
        long first = Long.getLong("sim.seed", 1);
        int seeds = Integer.getInteger("sim.seeds", System.getProperty("sim.seed") == null ? USUAL_SEEDS : 1);
        Set<WritePoint> struck = EnumSet.noneOf(WritePoint.class);
        Set<String> neverLogged = EventJson.typeNames();
        for (long seed = first; seed < first + seeds; seed++) {
            for (World world : worldsOf(seed, scratch)) {
                struck.addAll(world.crashes.struck());
                try (LogReader log = LogReader.open(world.home.log())) {
                    log.read(
                            Position.START,
                            neverLogged::contains,
                            recorded -> neverLogged.remove(EventJson.typeOf(recorded.event())));
                }
                PrivateFiles.deleteTree(world.scratch);
            }
        }
        if (seeds >= USUAL_SEEDS) {
            assertThat(neverLogged)
                    .as("the kinds of event that no seed led to")
                    .isSubsetOf(
                            "VerdictsImported",
                            "StateImported",
                            "PairLabelled",
                            "RevisionRead",
                            "FileTidied",
                            "RequestsShrunk",
                            "MessagesWithheld",
                            "BackfillUndone",
                            "ImportFinished",
                            "ImportChecked",
                            "ImportStarted",
                            "ImportUndone");
            assertThat(struck).as("the steps of a write at which a crash fell").containsExactly(WritePoint.values());
        }
    }

    /** Each seed also plays a home that learns and writes. */
    private static List<World> worldsOf(long seed, Path scratch) {
        List<World> worlds = new ArrayList<>();
        try (Simulation simulation = new Simulation(seed, scratch.resolve("seed-" + seed))) {
            worlds.add(run(seed, simulation.world(), simulation::run));
        }
        try (Housemates home = new Housemates(seed, scratch.resolve("housemates-" + seed))) {
            worlds.add(run(seed, home.world, home::run));
        }
        return worlds;
    }

    private static World run(long seed, World world, Runnable life) {
        try {
            life.run();
        } catch (AssertionError | RuntimeException e) {
            throw new AssertionError(
                    "Seed " + seed + " failed. Rerun it with: mvn test -pl ops -am -Dtest=SimulationTest -Dsim.seed="
                            + seed + "\n" + e.getMessage() + "\n\nIts story:\n" + String.join("\n", world.story()),
                    e);
        }
        return world;
    }
}
