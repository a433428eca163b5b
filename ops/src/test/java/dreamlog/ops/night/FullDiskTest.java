package dreamlog.ops.night;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dreamlog.events.Failure;
import dreamlog.events.log.LogDamaged;
import dreamlog.events.log.PrivateFiles;
import dreamlog.events.log.WritePoint;
import dreamlog.ops.Cli;
import dreamlog.ops.HomeTest;
import dreamlog.ops.sample.HermesHome;
import dreamlog.pipeline.app.Dreamlog;
import dreamlog.pipeline.judge.ModelJudge;
import dreamlog.projections.settings.Settings;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A full disk gives an error that says so, and once there is room the next command just works. */
class FullDiskTest extends HomeTest {
    private static final String SMALL_DISK = "sim.disk";

    /** The kernel answers every write to {@code /dev/full} as it does on a full disk. */
    @ParameterizedTest
    @ValueSource(strings = {"cache/.dream.json.draft", "cache/.dream-proposals.json.draft"})
    @EnabledOnOs(OS.LINUX)
    void aFileThatDoesNotFitLeavesTheOldOneWhole(String draft) throws IOException {
        fact(STUDIO);
        fact("Ilya keeps bees behind the garage");
        fact("Ilya keeps his bees behind the garage");
        night(1);
        said("Noor", STILL, 2, 3);
        Files.createSymbolicLink(root.resolve(draft), Path.of("/dev/full"));

        Cli.Run full = cli.at(Cli.night(3)).run("night");

        assertThat(full.exit()).isEqualTo(1);
        assertThat(full.err()).contains("No space left on device", "free space");
        Files.delete(root.resolve(draft));
        assertThat(Settings.json(Files.readString(root.resolve("cache/dream.json"))))
                .isPresent();
        assertThat(Settings.json(Files.readString(root.resolve("cache/dream-proposals.json"))))
                .isPresent();
        assertThat(night(3).path("night").asInt()).isEqualTo(2);
        assertThat(Files.readString(root.resolve("cache/dream.json"))).contains(STILL);
        assertThat(cli.json("audit").path("ok").asBoolean()).isTrue();
    }

    /**
     * Fills a real file system to its last byte: before a night that has a forget to carry out, and then at each step of
     * that night in turn, behind the back of the check for free space.
     */
    @Test
    @EnabledIfSystemProperty(
            named = SMALL_DISK,
            matches = ".+",
            disabledReason = "needs a file system of its own; see docs/testing.md")
    void aDiskThatFillsAtAnyStepDamagesNothing() throws IOException {
        Path disk = Path.of(System.getProperty(SMALL_DISK));
        assertThat(Files.getFileStore(disk).getTotalSpace())
                .as("the size of a disk that may be filled")
                .isLessThan(256L << 20);
        int step = 0;
        while (fillsAt(step, Files.createTempDirectory(disk, "full"))) {
            step++;
        }
        assertThat(step).isGreaterThan(WritePoint.values().length);
    }

    /** False if the night has fewer steps. */
    private boolean fillsAt(int step, Path folder) throws IOException {
        home.close();
        root = folder.resolve("home");
        home = new HermesHome(root);
        cli = new Cli(root);
        Path ballast = folder.resolve("ballast");
        try {
            fact(STUDIO);
            long cat = fact("Noor's cat is called Quillibet");
            said("Noor", "My cat is called Quillibet", 1);
            night(1);
            // Long enough that records cross into pages which the disk has yet to supply.
            said("Noor", STILL + ". " + "And so on. ".repeat(500), 2, 3);
            home.store().forget(cat, Cli.day(3));

            AtomicInteger steps = new AtomicInteger();
            Runnable pass = () -> {
                if (steps.getAndIncrement() == step) {
                    fill(ballast);
                }
            };
            pass.run();
            Throwable error = catchThrowable(() -> new Dreamlog(cli.context(Cli.night(3), point -> pass.run()))
                    .night(false, () -> ModelJudge.standIn(question -> "confirms"), (result, texts) -> result));
            if (error != null || step == 0) {
                assertThat(error)
                        .as("step %d", step)
                        .isInstanceOf(Failure.class)
                        .isNotInstanceOf(LogDamaged.class)
                        .hasMessageFindingMatch("is (nearly )?full|free space");
            }

            Files.deleteIfExists(ballast);
            assertThat(night(3).at("/promotions/0/mentions").asInt())
                    .as("step %d", step)
                    .isEqualTo(2);
            assertThat(cli.json("audit").path("ok").asBoolean()).isTrue();
            assertThat(cli.run("log", "--text").out()).doesNotContain("Quillibet");
            assertThat(ourFilesHolding("Quillibet")).isEmpty();
            return steps.get() > step;
        } finally {
            home.close();
            PrivateFiles.deleteTree(folder);
        }
    }

    private static void fill(Path ballast) {
        assertThatThrownBy(() -> {
                    try (OutputStream out = Files.newOutputStream(ballast)) {
                        byte[] pages = new byte[1 << 16];
                        for (int written = 0; written < 4096; written++) {
                            out.write(pages);
                        }
                    }
                })
                .hasMessageContaining("No space left");
    }
}
