package dreamlog.ops.install;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.pipeline.home.TextFiles;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.settings.Settings;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** What {@code install} remembers: the jobs as it found them, the prompts that it wrote, and Hermes's Python. */
final class Receipt {
    private final Path file;
    private final ObjectNode json;

    Receipt(Installation at) {
        file = at.folder().resolve("receipt.json");
        json = Disk.read(file)
                .flatMap(text -> TextFiles.json(text, file))
                .filter(JsonNode::isObject)
                .map(ObjectNode.class::cast)
                .orElseGet(Json::object);
    }

    /** Whether an install has run to its end, so that whatever differs now was changed on purpose. */
    boolean finished() {
        return json.path("finished").asBoolean();
    }

    void finish() {
        json.put("finished", true);
        save();
    }

    /** Comes before any change. Jobs are noted only once, so that ours are never mistaken for earlier ones. */
    void begin(List<Job> jobs, Set<String> stockPrompts, Optional<HermesPython> python, HermesRelease release) {
        if (!json.has("jobs_before")) {
            ObjectNode before = json.putObject("jobs_before");
            jobs.forEach(job -> before.putObject(job.id())
                    .put("prompt", job.text("prompt"))
                    .put("schedule", job.schedule())
                    .set("skills", Json.strings(job.skills())));
        }
        json.set("stock_prompts", Json.strings(new TreeSet<>(stockPrompts)));
        python.ifPresent(found -> json.put("python", found.executable().toString())
                .putObject("hermes")
                .put("version", release.version())
                .set("traits", Json.strings(release.traits())));
        save();
    }

    private void save() {
        if (!Disk.holds(file, Json.pretty(json))) {
            Disk.write(file, Json.pretty(json));
        }
    }

    boolean exists() {
        return json.has("jobs_before");
    }

    /** The prompt and skills of a job that was there before us. */
    Optional<JsonNode> before(Job job) {
        return Optional.ofNullable(json.path("jobs_before").get(job.id()));
    }

    List<String> stockPrompts() {
        return Settings.strings(json.path("stock_prompts"));
    }

    HermesRelease hermes() {
        return HermesRelease.of(json.path("hermes"));
    }

    /** Notes the jobs that the owner chose to go without. */
    void skip(JobOptions options) {
        ArrayNode skipped = json.putArray("skipped");
        Arrays.stream(Role.values())
                .filter(role -> options.schedule(role).filter(String::isEmpty).isPresent())
                .forEach(role -> skipped.add(role.key()));
        save();
    }

    boolean skipped(Role role) {
        return Settings.strings(json.path("skipped")).contains(role.key());
    }

    Optional<Path> python() {
        return Optional.ofNullable(json.path("python").textValue()).map(Path::of);
    }
}
