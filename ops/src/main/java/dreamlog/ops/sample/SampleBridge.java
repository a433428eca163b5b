package dreamlog.ops.sample;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.Failure;
import dreamlog.events.log.PrivateFiles;
import dreamlog.pipeline.effects.memory.TargetFile;
import dreamlog.pipeline.hermes.Bridge;
import dreamlog.pipeline.hermes.BridgeProcess;
import dreamlog.pipeline.home.Config;
import dreamlog.pipeline.home.HermesConfig;
import dreamlog.pipeline.home.Home;
import dreamlog.pipeline.home.TextFiles;
import dreamlog.projections.plan.Room;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.settings.Settings;
import dreamlog.projections.text.Excerpts;
import dreamlog.projections.text.Fingerprints;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Stands in for Hermes's memory tool on a sample home, where there is no Hermes: the same files, limits and approval queue.
 * It answers the requests of the plugin's {@code bridge.py}, in this process or as one of its own.
 */
public class SampleBridge implements Bridge {
    private static final String BETWEEN = "\n§\n";

    private Home home;

    public SampleBridge(Home home) {
        this.home = home;
    }

    /** Makes this the bridge of a home's commands. */
    public static void serve(HermesHome sample) {
        Path root = sample.root().toAbsolutePath();
        String classPath = Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .map(entry -> Path.of(entry).toAbsolutePath().toString())
                .collect(Collectors.joining(File.pathSeparator));
        List<String> command = List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                classPath,
                SampleBridge.class.getName());
        sample.write(BridgeProcess.commandFile(new Home(root)).toString(), Json.line(Json.strings(command)));
    }

    public static void main(String[] arguments) {
        SampleBridge bridge = new SampleBridge(new Home(Path.of(requireNonNull(System.getenv("HERMES_HOME")))));
        PrintStream out = new PrintStream(System.out, true, UTF_8);
        new BufferedReader(new InputStreamReader(System.in, UTF_8))
                .lines()
                .forEach(line -> out.println(Json.line(Json.object()
                        .set(
                                "dreamlog",
                                bridge.call((ObjectNode) Settings.json(line).orElseThrow(), Duration.ZERO)))));
    }

    @Override
    public JsonNode call(ObjectNode request, Duration limit) {
        HermesConfig hermes = config().hermes();
        boolean approval = hermes.on("memory.write_approval", false);
        return switch (request.path("op").asText()) {
            case "probe" -> Json.object().set("missing", Json.array());
            case "memory" -> Json.object().put("approval", approval);
            case "rehearse" -> {
                home = new Home(Path.of(request.path("home").asText()));
                yield Json.object().put("success", true);
            }
            case "write" -> approval ? stage(request.path("change")) : apply(request.path("change"));
            case "discard" ->
                Json.object()
                        .put(
                                "success",
                                pending(request.path("id").asText()).toFile().delete());
            default -> Json.object().put("error", "LookupError");
        };
    }

    private Config config() {
        return Config.read(home, Map.of(), Config.Flags.NONE, warning -> {});
    }

    private Path pending(String id) {
        return home.resolve("pending/memory/" + id + ".json");
    }

    private JsonNode stage(JsonNode change) {
        String id = Fingerprints.hex("SHA-256", Json.line(change), 8);
        write(pending(id), Json.line(Json.object().put("id", id).set("payload", change)));
        return Json.object().put("success", true).put("staged", true);
    }

    /** What {@code /memory approve} and {@code /memory reject} do to every queued write. */
    public void review(boolean approve) {
        Arrays.stream(requireNonNullElse(home.resolve("pending/memory").toFile().listFiles(), new File[0]))
                .sorted()
                .forEach(file -> {
                    JsonNode change = TextFiles.read(file.toPath(), TextFiles.MIB)
                            .flatMap(Settings::json)
                            .orElseThrow()
                            .path("payload");
                    if (!approve || apply(change).path("success").asBoolean()) {
                        call(
                                Json.object()
                                        .put("op", "discard")
                                        .put("id", file.getName().replace(".json", "")),
                                Duration.ZERO);
                    }
                });
    }

    public List<String> entries(String target) {
        return TextFiles.read(home.resolve("memories/" + TargetFile.name(target)), TextFiles.MIB).stream()
                .flatMap(text -> Arrays.stream(text.split(BETWEEN, -1)))
                .map(String::strip)
                .filter(entry -> !entry.isEmpty())
                .toList();
    }

    private JsonNode apply(JsonNode change) {
        String path = "memories/" + TargetFile.name(change.path("target").asText());
        List<String> entries = new ArrayList<>(entries(change.path("target").asText()));
        for (JsonNode step : change.has("operations")
                ? change.path("operations")
                : Json.array().add(change)) {
            String content = step.path("content").asText();
            List<String> matches = entries.stream()
                    .filter(entry -> entry.contains(step.path("old_text").asText()))
                    .distinct()
                    .toList();
            // Hermes's scan refuses the joiners, which ordinary Persian and many emoji hold.
            if (content.chars().anyMatch(c -> c == 0x200C || c == 0x200D)
                    || (step.has("old_text") && matches.size() != 1)) {
                return Json.object().put("success", false);
            }
            if (!step.has("old_text")) {
                entries.addAll(entries.contains(content) ? List.of() : List.of(content));
            } else if (content.isEmpty()) {
                entries.remove(matches.get(0));
            } else {
                entries.set(entries.indexOf(matches.get(0)), content);
            }
        }
        String text = String.join(BETWEEN, entries);
        boolean fits = change.path("action").asText().equals("remove")
                || Room.in(path, 0, config().settings()).takes(Excerpts.length(text));
        if (fits) {
            write(home.resolve(path), text);
        }
        return Json.object().put("success", fits).put("full", !fits);
    }

    private static void write(Path file, String text) {
        try {
            PrivateFiles.replace(file, text.getBytes(UTF_8));
        } catch (IOException e) {
            throw Failure.ofFile("write", file, e);
        }
    }
}
