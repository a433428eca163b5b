package dreamlog.ops.install;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.pipeline.home.CronJobs;
import dreamlog.pipeline.home.Home;
import dreamlog.pipeline.home.Times;
import dreamlog.projections.settings.Settings;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One of our jobs, as {@code cron/jobs.json} has it. */
public record Job(Role role, JsonNode json) {
    /** Without {@code no_mcp}, Hermes adds every MCP server to a job's tools. */
    public static final List<String> TOOLSETS = List.of("memory", "no_mcp");

    public static List<Job> allIn(Home home) {
        return CronJobs.read(home).stream()
                .flatMap(json -> Arrays.stream(Role.values())
                        .filter(role -> role.script().equals(CronJobs.scriptOf(json)))
                        .map(role -> new Job(role, json)))
                .toList();
    }

    public String text(String field) {
        return json.path(field).asText("");
    }

    public String id() {
        return text("id");
    }

    public String name() {
        return "The " + role.key() + " job " + id();
    }

    public String state() {
        String state = json.path("state").asText("scheduled");
        return state.equals("scheduled") && !json.path("enabled").asBoolean(true) ? "paused" : state;
    }

    public boolean active() {
        return state().equals("scheduled") || state().equals("running");
    }

    public boolean ended() {
        return state().equals("completed") || state().equals("error");
    }

    public String schedule() {
        return json.path("schedule").path("expr").asText(text("schedule_display"));
    }

    public Optional<Instant> nextRun() {
        return Times.parse(text("next_run_at"));
    }

    public boolean wakesAgent() {
        return !json.path("no_agent").asBoolean();
    }

    /** Whether the night's job has yet to follow a change of {@code apply.mode}. */
    public boolean behind(Settings settings) {
        return role == Role.NIGHT && wakesAgent() != role.wakesAgent(settings);
    }

    /** Whether it has the toolsets of release 0.1.0. A list that a person changed is theirs. */
    public boolean gainsMcpServers() {
        return wakesAgent() && Settings.strings(json.path("enabled_toolsets")).equals(List.of("memory"));
    }

    public boolean wrongMode() {
        return (role != Role.NIGHT && wakesAgent() != role.wakesAgent())
                || !text("monitor_script").isEmpty()
                || !text("monitor_url").isEmpty();
    }

    List<String> skills() {
        if (json.path("skills").isArray()) {
            return Settings.strings(json.path("skills"));
        }
        return text("skill").isEmpty() ? List.of() : List.of(text("skill"));
    }

    /** Its skills, with ours in place of any other of that name. */
    List<String> reboundSkills() {
        return Stream.concat(
                        skills().stream().map(name -> name.matches("(.*[:/])?" + Shipped.SKILL) ? Shipped.SKILL : name),
                        Stream.of(Shipped.SKILL))
                .distinct()
                .toList();
    }

    public boolean wronglyBound() {
        return role.wakesAgent() && wakesAgent() && !skills().equals(reboundSkills());
    }
}
