package dreamlog.pipeline.hermes;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.Failure;
import dreamlog.pipeline.hermes.Bridge.Unavailable;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.HermesConfig;
import dreamlog.pipeline.home.Home;
import dreamlog.pipeline.home.TextFiles;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.settings.Settings;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** {@code hermes dreamlog-bridge}, started at the first call and kept for the next ones. */
public final class BridgeProcess implements Bridge {
    public static final String SUBCOMMAND = "dreamlog-bridge";

    /** Hermes gives an isolated plugin no subcommand, so this starts Hermes as far as its .env, and then ours alone. */
    private static final String WITHOUT_SUBCOMMAND = """
            import importlib, importlib.util, sys, hermes_cli.main, hermes_constants
            init = hermes_constants.get_hermes_home() / "plugins" / "dreamlog" / "__init__.py"
            spec = importlib.util.spec_from_file_location("dreamlog", init)
            sys.modules["dreamlog"] = importlib.util.module_from_spec(spec)
            importlib.import_module("dreamlog.bridge").serve(None)
            """;

    private final Home home;
    private final boolean isolated;
    private final Map<String, String> environment;
    private @Nullable Process process;

    public BridgeProcess(Context context) {
        home = context.home();
        isolated = isolated(context.config().hermes());
        environment = context.config().environment();
    }

    /** Whether Hermes runs plugins in a process of their own. */
    public static boolean isolated(HermesConfig hermes) {
        return hermes.text("plugins.isolation").filter("host"::equalsIgnoreCase).isPresent();
    }

    /** Holds the command that starts the bridge, as a JSON list. {@code install} writes it. */
    public static Path commandFile(Home home) {
        return home.root().resolve("plugin-data/dreamlog/bridge.json");
    }

    @Override
    public JsonNode call(ObjectNode request, Duration limit) {
        Process running = process == null ? start() : process;
        process = running;
        CompletableFuture<Boolean> answered = new CompletableFuture<>();
        CompletableFuture<Boolean> inTime = answered.completeOnTimeout(false, limit.toMillis(), TimeUnit.MILLISECONDS)
                .whenComplete((timely, never) -> {
                    if (!timely) {
                        kill(running);
                    }
                });
        Optional<JsonNode> answer = exchange(running, request);
        answered.complete(true);
        if (!inTime.join() || answer.isEmpty()) {
            kill(running);
            process = null;
        }
        return answer.orElseThrow(() -> new Unavailable(inTime.join() ? "failing" : "hanging"));
    }

    /** Hermes and other plugins may print too, so only a line with our mark is an answer. */
    private static Optional<JsonNode> exchange(Process running, ObjectNode request) {
        try {
            running.outputWriter(UTF_8).append(Json.line(request)).append('\n').flush();
            BufferedReader lines = running.inputReader(UTF_8);
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                Optional<JsonNode> answer = Settings.json(line).map(json -> json.get("dreamlog"));
                if (answer.isPresent()) {
                    return answer;
                }
            }
            return Optional.empty();
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    private Process start() {
        List<String> command = TextFiles.read(commandFile(home), TextFiles.MIB)
                .flatMap(Settings::json)
                .map(Settings::strings)
                .filter(words -> !words.isEmpty())
                .orElseThrow(() -> new Unavailable("missing"));
        Path recorded = Path.of(command.get(0));
        Interpreter python = new Interpreter(Interpreter.successorOf(recorded).orElse(recorded), environment);
        try {
            return python.builder(asOfNow(command, python))
                    .directory(home.root().toFile())
                    .start();
        } catch (IOException | Failure e) {
            throw new Unavailable("missing");
        }
    }

    /** Hermes may have been updated, or set to isolate its plugins, since the command was recorded. */
    private List<String> asOfNow(List<String> recorded, Interpreter python) {
        List<String> arguments = new ArrayList<>(recorded.subList(1, recorded.size()));
        if (isolated || python.managed()) {
            arguments.removeAll(Interpreter.AS_HERMES);
        }
        arguments.addAll(
                0,
                isolated
                        ? python.commandFor(WITHOUT_SUBCOMMAND)
                        : List.of(python.executable().toString()));
        return arguments;
    }

    /** Waits for its end, so that no write can land after we have looked at the file. */
    private static void kill(Process running) {
        running.descendants().forEach(ProcessHandle::destroyForcibly);
        running.toHandle().destroyForcibly();
        running.onExit().join();
    }

    @Override
    public void close() {
        if (process != null) {
            kill(process);
            process = null;
        }
    }
}
