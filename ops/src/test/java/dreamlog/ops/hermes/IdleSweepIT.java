package dreamlog.ops.hermes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dreamlog.ops.Cli;
import dreamlog.ops.install.Shipped;
import dreamlog.ops.memory.WritingHome;
import dreamlog.pipeline.hermes.BridgeProcess;
import dreamlog.pipeline.home.Home;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The sweep's real script, with a launcher that only says that it was started. It needs Python. */
@Tag("hermes")
class IdleSweepIT extends WritingHome {
    @BeforeEach
    void comeToRest() {
        home.write("scripts/dream-forget-sweep.py", Shipped.gate());
        home.write("plugin-data/dreamlog/dreamlog", "echo started");
        mode("ask");
        fact(STUDIO);
        said("Noor", STILL, 1, 2);
        assertThat(note(3)).contains("D-1");
        await().pollInterval(Duration.ofMillis(120))
                .until(() -> cli.run("gate", "sweep").exit() == 0 && !startsJava(root));
    }

    private boolean startsJava(Path of) throws IOException, InterruptedException {
        return output(new ProcessBuilder(
                        "python3", of.resolve("scripts/dream-forget-sweep.py").toString()))
                .contains("started");
    }

    @ParameterizedTest
    @ValueSource(strings = {"chat", "tombstone", "memory", "queue", "settings", "log", "stamp"})
    void aChangeStartsIt(String change) throws IOException, InterruptedException {
        switch (change) {
            case "chat" -> said("Noor", "yes D-1", 4);
            case "tombstone" -> home.store().forget(1, Cli.day(4));
            case "memory" -> home.memory(List.of("Ilya plays chess"));
            case "queue" -> home.write("pending/memory/a1.json", "{}");
            case "settings" -> mode("auto");
            case "log" -> cli.json("reject", "1");
            default -> home.write("dreamlog/swept", "4096@17 0@0");
        }

        assertThat(startsJava(root)).isTrue();
    }

    @Test
    void aWriteThatTheBridgeOwesIsTriedEveryTime() throws IOException, InterruptedException {
        Files.delete(BridgeProcess.commandFile(new Home(root)));
        said("Noor", "yes D-1", 4);

        await().during(Duration.ofMillis(500))
                .until(() -> cli.at(Cli.night(4)).run("gate", "sweep").exit() == 0 && startsJava(root));
    }

    @Test
    void aCopyOfTheHomeDoesNotGoByTheOriginalsFiles() throws IOException, InterruptedException {
        Path copy = scratch.resolve("copy");
        output(new ProcessBuilder("cp", "-a", root.toString(), copy.toString()));

        assertThat(startsJava(copy)).isTrue();
    }
}
