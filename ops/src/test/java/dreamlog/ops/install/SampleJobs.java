package dreamlog.ops.install;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.ops.sample.HermesHome;
import dreamlog.projections.rendering.Json;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;

/** Lists of jobs, as Hermes's scheduler would leave them. */
final class SampleJobs {
    private SampleJobs() {}

    static ObjectNode job(String id, Role role, Instant nextRun) {
        ObjectNode job = Json.object()
                .put("id", id)
                .put("script", role.script())
                .put("prompt", role.prompt())
                .put("no_agent", !role.wakesAgent())
                .put("enabled", true)
                .put("state", "scheduled")
                .put("deliver", "local")
                .put("next_run_at", Json.stamp(nextRun));
        job.putObject("schedule").put("expr", role.schedule());
        return job.set("skills", Json.strings(role.wakesAgent() ? List.of("dreaming") : List.of()));
    }

    /** Writes the given jobs, and a healthy one for each role that has none among them. */
    static void write(HermesHome home, Instant nextRun, ObjectNode... given) {
        ArrayNode jobs = Json.array().addAll(List.of(given));
        Arrays.stream(Role.values())
                .filter(role -> !jobs.findValuesAsText("script").contains(role.script()))
                .forEach(role -> jobs.add(job(role.key(), role, nextRun)));
        home.write("cron/jobs.json", Json.pretty(Json.object().set("jobs", jobs)));
    }
}
