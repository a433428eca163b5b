package dreamlog.ops.night;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dreamlog.ops.Cli;
import dreamlog.ops.HomeTest;
import dreamlog.ops.sample.HermesHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

class TailTest extends HomeTest {
    /** {@code -Dtail.seconds=60 -Dtail.kills=20} runs the full load. */
    private static final int SECONDS = Integer.getInteger("tail.seconds", 6);

    private static final int KILLS = Integer.getInteger("tail.kills", 3);
    private static final int PER_SECOND = 200;

    private List<String> tailOnce(int day) {
        return cli.at(Cli.day(day)).run("tail", "--once", "--json").lines().stream()
                .map(line -> line.path("type").asText())
                .toList();
    }

    @Test
    void aLineAnEventWithAProvisionalReadingAndNoText() {
        fact(STUDIO);
        said("Noor", STILL, 1);

        String lines = cli.at(Cli.day(2)).run("tail", "--once").out();

        assertThat(lines).contains("MessageReceived", "confirms #1").doesNotContain("pottery", "Noor");
        assertThat(tailOnce(2)).isEmpty();
    }

    @Test
    void editsCopiesAndARestoredBackupWithReusedIdsCountEachUtteranceOnce() throws IOException {
        fact(STUDIO);
        said("Noor", STILL, 1);
        Path backup = backUp(home.sessions().db());
        long edited = home.sessions().say("Noor", STILL, Cli.day(2));
        tailOnce(2);
        home.sessions().db().run("UPDATE messages SET content = '[Noor] never mind' WHERE id = ?", edited);
        assertThat(tailOnce(2)).containsExactly("MessageReceived", "MessageWithdrawn");

        home.sessions().db().run("UPDATE messages SET id = id + 10");
        assertThat(tailOnce(2)).containsExactly("MessageMoved", "MessageMoved", "MessagesMissed", "SessionsRead");

        restore(backup, "state.db");
        said("Noor", STILL, 3);
        tailOnce(3);

        night(4);
        assertThat(cli.json("mentions").findValuesAsText("day")).containsExactly("2026-11-02", "2026-11-04");
        assertThat(events("MessagesMissed"))
                .as("the words that were edited away, and none after the restore")
                .hasSize(1);
    }

    @Test
    void underLoadAndKillsEachMessageIsInTheLogExactlyOnce() throws Exception {
        fact(STUDIO);
        home.sessions().group();
        Path output = scratch.resolve("tail");
        Process writer = cli.process(Writer.class, List.of(), root.toString(), Integer.toString(SECONDS * PER_SECOND))
                .inheritIO()
                .start();
        Process tail = null;
        try {
            Random random = new Random(1);
            for (int kill = 0; kill < KILLS; kill++) {
                Files.deleteIfExists(output);
                tail = cli.process(List.of(), "tail")
                        .redirectOutput(output.toFile())
                        .start();
                await().pollDelay(Duration.ofMillis(1000 + random.nextInt(SECONDS * 1000 / KILLS)))
                        .atMost(Duration.ofSeconds(60))
                        .until(() -> Files.size(output) > 0 || !writer.isAlive());
                if (kill % 3 == 0) {
                    cli.at(Instant.now()).json("night");
                }
                tail.destroyForcibly().waitFor();
            }
            assertThat(writer.waitFor()).as("the writer never fails").isZero();
            tail = cli.process(List.of(), "tail")
                    .redirectOutput(output.toFile())
                    .start();
            await().atMost(Duration.ofSeconds(60))
                    .until(() -> events("MessageReceived").size() >= SECONDS * PER_SECOND);
        } finally {
            writer.destroyForcibly();
            if (tail != null) {
                tail.destroyForcibly().waitFor();
            }
        }

        assertThat(cli.at(Instant.now())
                        .json("night")
                        .at("/stats/messages_window")
                        .asInt())
                .isEqualTo(SECONDS * PER_SECOND);
        assertThat(events("MessageReceived").size()).isEqualTo(SECONDS * PER_SECOND);
        assertThat(cli.json("audit").path("ok").asBoolean()).isTrue();
    }

    /** Commits messages one by one at a steady rate, and compacts now and then. */
    static final class Writer {
        public static void main(String[] arguments) {
            try (HermesHome home = new HermesHome(Path.of(arguments[0]))) {
                long start = System.nanoTime();
                for (int n = 1; n <= Integer.parseInt(arguments[1]); n++) {
                    LockSupport.parkNanos(start + n * 1_000_000_000L / PER_SECOND - System.nanoTime());
                    home.sessions().say("Noor", "message " + n, Instant.now());
                    if (n % 300 == 0) {
                        home.sessions().compact("group", 20, Instant.now());
                    }
                }
            }
        }

        private Writer() {}
    }
}
