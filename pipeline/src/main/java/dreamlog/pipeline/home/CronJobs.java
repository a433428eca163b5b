package dreamlog.pipeline.home;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.events.Failure;
import java.nio.file.Path;
import java.util.List;

/** Hermes's {@code cron/jobs.json}. It is the scheduler's live state, so we only ever read it. */
public final class CronJobs {
    private CronJobs() {}

    /** Empty if there is no list yet. One that cannot be read is a failure, never an empty list. */
    public static List<JsonNode> read(Home home) {
        Path file = home.root().resolve("cron/jobs.json");
        return TextFiles.read(file, 16 * TextFiles.MIB)
                .map(text -> TextFiles.json(text, file)
                        .map(json -> json.isArray() ? json : json.path("jobs"))
                        .filter(JsonNode::isArray)
                        .orElseThrow(
                                () -> new Failure(file + " holds no list of jobs. Check it with `hermes cron list`.")))
                .map(jobs -> jobs.valueStream().toList())
                .orElse(List.of());
    }

    /** A job's role is its script's file name, never its own name. */
    public static String scriptOf(JsonNode job) {
        String script = job.path("script").asText("");
        return script.substring(script.lastIndexOf('/') + 1);
    }
}
