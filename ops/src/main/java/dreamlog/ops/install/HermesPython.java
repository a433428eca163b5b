package dreamlog.ops.install;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.BadUsage;
import dreamlog.events.Failure;
import dreamlog.pipeline.hermes.BridgeProcess;
import dreamlog.pipeline.hermes.Interpreter;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.Home;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.settings.Settings;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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

    private static final int LAUNCHER_BYTES = 2048;
    private static final Pattern NAMED_IN_LAUNCHER =
            Pattern.compile("(?m)(?:^#!|[\"']|exec )(/[^\"'\\n]*?/bin/)(?:python[\\d.]*|hermes)\\b");

    public static Optional<HermesPython> find(Context context, @Nullable Path given) {
        return find(context.home(), context.config().environment(), given);
    }

    /** The one that {@code install} used, if it is still there. Nothing is run to find it. */
    public static Optional<Path> recorded(Home home) {
        return new Receipt(new Installation(home)).python().filter(Files::isExecutable);
    }

    static Optional<HermesPython> find(Home home, Map<String, String> environment, @Nullable Path given) {
        Stream<Path> candidates = given != null ? Stream.of(given.toAbsolutePath()) : usualPlaces(home, environment);
        Optional<HermesPython> found = candidates
                .flatMap(path -> Stream.concat(Interpreter.successorOf(path).stream(), Stream.of(path)))
                .distinct()
                .filter(Files::isExecutable)
                .map(path -> new HermesPython(path, home, environment))
                .filter(python -> python.release().isPresent())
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
    public Optional<HermesRelease> release() {
        try {
            return Optional.of(HermesRelease.of(ask(request("release"))));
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

    /** Through Hermes's own code, which rewrites {@code config.yaml}. */
    void switchPlugin(boolean on) {
        ask(request("plugin").put("on", on));
    }

    /** Left alone, Hermes would turn from the default home to whichever profile was last made active. */
    List<String> bridgeCommand() {
        List<String> command = new ArrayList<>(List.of(executable.toString()));
        if (!interpreter().managed()) {
            command.addAll(Interpreter.AS_HERMES);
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
        JsonNode reply = interpreter()
                .run(interpreter().commandFor(Shipped.text("hermes_jobs.py")), Json.line(request))
                .lines()
                .reduce((earlier, later) -> later)
                .flatMap(Settings::json)
                .filter(JsonNode::isObject)
                .orElseGet(() -> Json.object().put("error", "no answer"));
        if (reply.has("error")) {
            String look = request.path("action").asText().equals("plugin") ? "plugins" : "cron";
            throw new Failure("Hermes refused (" + reply.path("error").asText() + "). Check `hermes " + look
                    + " list`, then run this again.");
        }
        return reply;
    }

    private Interpreter interpreter() {
        Map<String, String> variables = new HashMap<>(environment);
        variables.put("HERMES_HOME", home.root().toString());
        return new Interpreter(executable, variables);
    }
}
