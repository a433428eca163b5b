package dreamlog.ops.install;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dreamlog.events.BadUsage;
import dreamlog.events.Failure;
import dreamlog.pipeline.bridge.BridgeProcess;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.Home;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.settings.Settings;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The interpreter that runs Hermes. Only its cron API may write jobs, since Java cannot take the scheduler's lock.
 *
 * @param executable a Python, or the command {@code hermes} of an install that manages its own and has no virtual environment
 */
public record HermesPython(Path executable, Home home, Map<String, String> environment) {
    static final String NOT_FOUND =
            "Hermes's Python was not found, so the cron jobs are unchanged. Put `hermes` on the PATH, or name it with --hermes-python.";

    private static final String BOOTSTRAP_END = "runpy.run_module(";
    private static final int LIMIT_SECONDS = 120;
    private static final int LAUNCHER_BYTES = 2048;
    private static final Pattern NAMED_IN_LAUNCHER =
            Pattern.compile("(?m)(?:^#!|[\"']|exec )(/[^\"'\\n]*?/bin/)(?:python[\\d.]*|hermes)\\b");

    public static Optional<HermesPython> find(Context context, @Nullable Path given) {
        return find(context.home(), context.config().environment(), given);
    }

    static Optional<HermesPython> find(Home home, Map<String, String> environment, @Nullable Path given) {
        Stream<Path> candidates = given != null ? Stream.of(given.toAbsolutePath()) : usualPlaces(home, environment);
        Optional<HermesPython> found = candidates
                .distinct()
                .filter(Files::isExecutable)
                .map(path -> new HermesPython(path, home, environment))
                .filter(python -> python.version().isPresent())
                .findFirst();
        if (given != null && found.isEmpty()) {
            throw new BadUsage(
                    given
                            + " is not a Python that can import Hermes. Name the one in Hermes's virtual environment or, if it has none, its `hermes` command.");
        }
        return found;
    }

    private static Stream<Path> usualPlaces(Home home, Map<String, String> environment) {
        Stream<Path> inHome = Stream.of(home.root(), Profiles.rootOf(home).root())
                .flatMap(root -> Stream.of(".hermes/bin/hermes", "venv/bin/python", ".venv/bin/python")
                        .map(root.resolve("hermes-agent")::resolve));
        Stream<Path> onPath = Arrays.stream(environment.getOrDefault("PATH", "").split(File.pathSeparator, -1))
                .filter(folder -> folder.startsWith("/"))
                .map(folder -> Path.of(folder, "hermes"))
                .filter(Files::isRegularFile)
                .flatMap(launcher -> Stream.concat(behind(launcher), Stream.of(launcher)));
        return Stream.of(new Receipt(new Installation(home)).python().stream(), inHome, onPath)
                .flatMap(Function.identity());
    }

    /** The command {@code hermes} is a script that names its environment, or lies in it. */
    private static Stream<Path> behind(Path launcher) {
        try (InputStream in = Files.newInputStream(launcher)) {
            Stream<Path> named = NAMED_IN_LAUNCHER
                    .matcher(new String(in.readNBytes(LAUNCHER_BYTES), UTF_8))
                    .results()
                    .map(found -> Path.of(found.group(1)));
            return Stream.concat(named, Stream.ofNullable(launcher.toRealPath().getParent()))
                    .flatMap(bin -> Stream.of(bin.resolve("python3"), bin.resolve("python")));
        } catch (IOException | InvalidPathException e) {
            return Stream.empty();
        }
    }

    /** Empty if this Python has no Hermes. */
    public Optional<String> version() {
        try {
            return Optional.of(ask(request("version")).path("version").asText());
        } catch (Failure e) {
            return Optional.empty();
        }
    }

    void checkSchedules(Collection<String> schedules) {
        ask(request("check").set("schedules", Json.strings(schedules)));
    }

    String create(ObjectNode fields) {
        return ask(request("create").set("fields", fields)).path("id").asText();
    }

    /** Fails if anyone changed the job since it was read. */
    void update(Job job, ObjectNode fields) {
        ObjectNode request = request("update").put("id", job.id());
        ObjectNode expect = request.putObject("expect");
        Stream.concat(Stream.of("script", "enabled"), fields.propertyStream().map(Map.Entry::getKey))
                .forEach(key -> expect.set(key, job.json().get(key)));
        ask(request.set("fields", fields));
    }

    /** Through Hermes's own command, which rewrites {@code config.yaml}. */
    void switchPlugin(boolean on) {
        ask(request("plugin").put("on", on));
    }

    /** Left alone, Hermes would turn from the default home to whichever profile was last made active. */
    List<String> bridgeCommand() {
        List<String> command = new ArrayList<>(List.of(executable.toString()));
        if (!managed()) {
            command.addAll(List.of("-I", "-m", "hermes_cli.main"));
        }
        if (Profiles.rootOf(home).equals(home)) {
            command.addAll(List.of("--profile", "default"));
        }
        command.add(BridgeProcess.SUBCOMMAND);
        return command;
    }

    void remove(Job job) {
        ask(request("remove").put("id", job.id()));
    }

    private static ObjectNode request(String action) {
        return Json.object().put("action", action);
    }

    private JsonNode ask(ObjectNode request) {
        JsonNode reply = run(command(), Json.line(request))
                .lines()
                .reduce((earlier, later) -> later)
                .flatMap(Settings::json)
                .filter(JsonNode::isObject)
                .orElseGet(() -> Json.object().put("error", "no answer"));
        if (reply.has("error")) {
            throw new Failure("Hermes refused (" + reply.path("error").asText()
                    + "). Check `hermes cron list`, then run this again.");
        }
        return reply;
    }

    private boolean managed() {
        return executable.endsWith("hermes");
    }

    /** A managed Python moves with each update, and finds Hermes only through the bootstrap that Hermes prints for it. */
    private List<String> command() {
        String script = Shipped.text("hermes_jobs.py");
        if (!managed()) {
            // Isolated, so that no module in the working folder can stand in for one of Hermes's.
            return List.of(executable.toString(), "-I", "-c", script);
        }
        List<String> command = run(List.of(executable.toString(), "--print-runtime-command"), "")
                .lines()
                .flatMap(line -> Settings.json(line).stream())
                .map(Settings::strings)
                .filter(words -> words.size() > 1 && words.get(words.size() - 1).contains(BOOTSTRAP_END))
                .findFirst()
                .map(ArrayList::new)
                .orElseThrow(() -> new Failure(NOT_FOUND));
        String bootstrap = command.remove(command.size() - 1);
        // A JSON string is a Python string too, and one expression fits wherever that ending stood.
        command.add(bootstrap.substring(0, bootstrap.lastIndexOf(BOOTSTRAP_END)) + "exec("
                + Json.line(TextNode.valueOf(script)) + ", {'__name__': '__main__'})");
        return command;
    }

    private String run(List<String> command, String input) {
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD);
        builder.environment().clear();
        environment.forEach((name, value) -> builder.environment().put(name, value.replace("\0", "")));
        builder.environment().put("HERMES_HOME", home.root().toString());
        try {
            Process process = builder.start();
            CompletableFuture<?> limit = process.onExit()
                    .orTimeout(LIMIT_SECONDS, TimeUnit.SECONDS)
                    .exceptionally(late -> process.destroyForcibly());
            try (OutputStream in = process.getOutputStream()) {
                in.write(input.getBytes(UTF_8));
            }
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            limit.join();
            return output;
        } catch (IOException e) {
            throw Failure.ofFile("run", executable, e);
        }
    }
}
