package dreamlog.ops;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.events.log.WritePoint;
import dreamlog.ops.cli.Shell;
import dreamlog.ops.main.Main;
import dreamlog.pipeline.home.Config;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.Home;
import dreamlog.projections.settings.Settings;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Runs the real command line in this process, on a clock that the test moves. */
public final class Cli {
    public static final Instant START = Instant.parse("2026-11-02T03:00:00Z");

    public final Map<String, String> environment = new HashMap<>();
    public Instant now = START;
    public String input = "";
    public boolean interactive;

    public record Run(int exit, String out, String err) {
        public JsonNode json() {
            assertThat(exit).as(err).isZero();
            return Settings.json(out).orElseThrow(() -> new AssertionError("Not JSON: " + out + err));
        }

        public List<JsonNode> lines() {
            assertThat(exit).as(err).isZero();
            return out.lines().map(line -> Settings.json(line).orElseThrow()).toList();
        }
    }

    public Cli(Path home) {
        environment.put("HERMES_HOME", home.toString());
    }

    /** The time so many days after the start, at the hour of the night's job. */
    public static Instant night(int day) {
        return START.plus(Duration.ofDays(day));
    }

    /** Noon of the day that leads into that night. */
    public static Instant day(int day) {
        return night(day).minus(Duration.ofHours(15));
    }

    public Cli at(Instant time) {
        now = time;
        return this;
    }

    public Run run(String... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Shell shell = new Shell(
                environment,
                Clock.fixed(now, ZoneOffset.UTC),
                new ByteArrayInputStream(input.getBytes(UTF_8)),
                new PrintStream(out, true, UTF_8),
                new PrintStream(err, true, UTF_8),
                interactive);
        int exit = Main.run(shell, arguments);
        return new Run(exit, out.toString(UTF_8), err.toString(UTF_8));
    }

    public JsonNode json(String... arguments) {
        return run(Stream.concat(Arrays.stream(arguments), Stream.of("--json")).toArray(String[]::new))
                .json();
    }

    /** The fact ids in a section of a report. */
    public static List<Long> ids(JsonNode report, String section) {
        return report.path(section)
                .valueStream()
                .map(item -> item.path("fact_id").asLong())
                .toList();
    }

    /** The same command line as a process of its own, with these options for its JVM. */
    public ProcessBuilder process(List<String> jvmOptions, String... arguments) {
        return process(Main.class, jvmOptions, arguments);
    }

    public ProcessBuilder process(Class<?> main, List<String> jvmOptions, String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "--add-opens=java.base/java.lang.reflect=ALL-UNNAMED",
                "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
                "--add-exports=java.base/jdk.internal.ref=ALL-UNNAMED"));
        command.addAll(jvmOptions);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment().putAll(environment);
        return builder;
    }

    /** What a command would get at this time, for a test that drives the pipeline itself. */
    public Context context(Instant at, Consumer<WritePoint> watcher) {
        Home home = new Home(Path.of(environment.get("HERMES_HOME")));
        return new Context(
                home,
                Config.read(home, environment, Config.Flags.NONE, warning -> {}),
                Clock.fixed(at, ZoneOffset.UTC),
                warning -> {},
                Duration.ofMillis(200),
                1,
                watcher);
    }
}
