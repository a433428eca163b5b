package dreamlog.ops;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.ops.sample.HermesHome;
import dreamlog.ops.sample.SampleDb;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A sample home in a temporary folder, and the command line on it. */
public abstract class HomeTest {
    public static final String STUDIO = "Noor rents a pottery studio on Alder Street";
    public static final String STILL = "I still rent the pottery studio on Alder Street";

    @TempDir
    protected Path scratch;

    protected Path root;
    protected HermesHome home;
    protected Cli cli;

    @BeforeEach
    void makeHome() {
        root = scratch.resolve("a #home");
        home = new HermesHome(root);
        cli = new Cli(root);
    }

    @AfterEach
    void closeHome() {
        home.close();
    }

    protected long fact(String text) {
        return home.store().add(text, Cli.day(0));
    }

    protected void said(String speaker, String words, int... days) {
        Arrays.stream(days).forEach(day -> home.sessions().say(speaker, words, Cli.day(day)));
    }

    protected void saidAtTheTerminal(String words, int day) {
        home.sessions().row(home.sessions().session("terminal", "cli", null), "user", words, Cli.day(day));
    }

    protected JsonNode night(int day) {
        return cli.at(Cli.night(day)).json("night");
    }

    /** Runs the night's gate; the agent answers if it wakes, naming any merge question. */
    protected JsonNode answeredGate(int day) {
        Cli.Run run = cli.at(Cli.night(day)).run("gate", "night");
        JsonNode payload = run.json();
        assertThat(payload.has("dream_error")).as(run.out()).isFalse();
        if (!payload.has("wakeAgent")) {
            home.sessions()
                    .cronRun(
                            run.out(),
                            "Done. " + payload.at("/duplicate_pairs/0/proposal").asText(),
                            Cli.night(day).plusSeconds(5));
        }
        return payload;
    }

    protected List<JsonNode> events(String type) {
        return cli.run("log", "--json").lines().stream()
                .filter(line -> line.path("type").asText().equals(type))
                .toList();
    }

    /** The bytes of each file of ours, as Latin-1 text, by path. */
    protected Map<String, String> ourFiles() throws IOException {
        Map<String, String> files = new TreeMap<>();
        try (Stream<Path> tree = Files.walk(root)) {
            for (Path file : tree.filter(Files::isRegularFile).toList()) {
                String name = root.relativize(file).toString();
                // Closing a file drops the process's locks on it, and the tests hold Hermes's databases open.
                if (name.matches("(dreamlog|cache|cron/output)/.*|memories/.*DREAMS.*")) {
                    files.put(name, Files.readString(file, StandardCharsets.ISO_8859_1));
                }
            }
        }
        return files;
    }

    protected List<String> ourFilesHolding(String text) throws IOException {
        return ourFiles().entrySet().stream()
                .filter(file -> file.getValue().contains(text))
                .map(Map.Entry::getKey)
                .toList();
    }

    protected void deleteDatabase(String name) throws IOException {
        for (String suffix : List.of("", "-wal", "-shm")) {
            Files.deleteIfExists(root.resolve(name + suffix));
        }
    }

    protected Path backUp(SampleDb db) {
        Path copy = scratch.resolve("backup-" + System.identityHashCode(db) + ".db");
        db.run("VACUUM INTO ?", copy.toString());
        return copy;
    }

    protected void restore(Path backup, String name) throws IOException {
        home.close();
        deleteDatabase(name);
        Files.copy(backup, root.resolve(name));
        home = new HermesHome(root);
    }

    protected String output(ProcessBuilder builder) throws IOException, InterruptedException {
        Process process =
                builder.redirectError(scratch.resolve("stderr").toFile()).start();
        String out = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor())
                .as(Files.readString(scratch.resolve("stderr")))
                .isZero();
        return out;
    }
}
