package dreamlog.pipeline.sources.facts;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.ForeignDb;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.settings.Settings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Counts from holographic's experience journal. They are the agent's own reports, and affect no score. */
public final class TaskOutcomes {
    private static final int MAX_ATTEMPTS = 1000;
    private static final Duration KEPT = Duration.ofDays(30);
    private static final Set<String> OUTCOMES = Set.of("useful", "dead_end", "corrected");
    private static final Set<String> REASONS =
            Set.of("wrong_entity", "stale_version", "irrelevant", "missing_evidence", "answer_error");
    private static final String ACTIVE =
            "NOT EXISTS (SELECT 1 FROM memory_outcomes later WHERE later.supersedes = o.event_id)";

    private TaskOutcomes() {}

    public static ObjectNode summary(Context context, Path file, String store) {
        return read(context, file, db -> {
            Map<String, Map<String, Integer>> byReason = new TreeMap<>();
            db.rows(
                            "SELECT payload, max(o.created_at) FROM memory_outcomes o WHERE " + ACTIVE
                                    + " AND attempt_id IN (SELECT attempt_id FROM memory_attempts"
                                    + " WHERE created_at >= ? ORDER BY created_at DESC LIMIT " + MAX_ATTEMPTS
                                    + ") GROUP BY attempt_id",
                            row -> parsed(row.getString(1)),
                            context.now().minus(KEPT).getEpochSecond())
                    .forEach(payload -> byReason.computeIfAbsent(reason(payload), reason -> new TreeMap<>())
                            .merge(outcome(payload), 1, Integer::sum));
            ObjectNode summary = ok().put("store", store).put("truncated_at", MAX_ATTEMPTS);
            ArrayNode groups = summary.putArray("groups");
            byReason.forEach((reason, outcomes) -> {
                int attempts =
                        outcomes.values().stream().mapToInt(Integer::intValue).sum();
                ObjectNode group = groups.addObject().put("reason", reason).put("attempts", attempts);
                outcomes.forEach(group.putObject("outcomes")::put);
                String several = outcomes.size() == 1 ? "repeated_agent_reports" : "mixed_agent_reports";
                group.put("status", attempts == 1 ? "single_agent_report" : several);
            });
            return summary;
        });
    }

    public static ObjectNode attempt(Context context, Path file, String id) {
        return read(context, file, db -> {
            List<ObjectNode> found = db.rows(
                    "SELECT kind, trace_status, stages, emitted FROM memory_attempts WHERE attempt_id = ?",
                    row -> {
                        ObjectNode attempt = ok().put("attempt_id", id)
                                .put("kind", row.getString(1))
                                .put("trace_status", row.getString(2));
                        ArrayNode stages = attempt.putArray("stages");
                        parsed(row.getString(3)).forEach(stage -> {
                            ObjectNode json = stages.addObject()
                                    .put("stage", stage.path("stage").asText())
                                    .put("truncated", stage.path("truncated").asBoolean());
                            json.set("facts", refs(stage.path("facts")));
                            if (stage.has("changed")) {
                                json.put("changed", stage.path("changed").asBoolean());
                            }
                        });
                        return attempt.set("emitted", refs(parsed(row.getString(4))));
                    },
                    id);
            if (found.isEmpty()) {
                return status("not_recorded");
            }
            found.get(0)
                    .putArray("outcomes")
                    .addAll(db.rows(
                            "SELECT event_id, payload, " + ACTIVE
                                    + " FROM memory_outcomes o WHERE attempt_id = ? ORDER BY created_at",
                            row -> Json.object()
                                    .put("event_id", row.getString(1))
                                    .put("outcome", outcome(parsed(row.getString(2))))
                                    .put("reason", reason(parsed(row.getString(2))))
                                    .put("actor", "agent")
                                    .put("human_verified", false)
                                    .put("active", row.getBoolean(3)),
                            id));
            return found.get(0);
        });
    }

    private static ObjectNode read(Context context, Path file, Function<ForeignDb, ObjectNode> report) {
        if (!Files.exists(file)) {
            return status("unavailable").put("error_kind", "no_store");
        }
        try (ForeignDb db = new ForeignDb(file, context.patience())) {
            return db.snapshot(
                    () -> db.columns("memory_outcomes").isEmpty() ? status("unsupported") : report.apply(db));
        } catch (ForeignDb.Unreadable e) {
            return status("unavailable")
                    .put("error_kind", e.availability().name().toLowerCase(Locale.ROOT));
        }
    }

    public static ObjectNode status(String status) {
        return Json.object().put("status", status);
    }

    private static ObjectNode ok() {
        return status("ok")
                .put("schema", 1)
                .put("source", "holographic")
                .put("interpretation", "The agent's own reports; no person has verified them.");
    }

    private static ArrayNode refs(JsonNode facts) {
        return Json.array(
                facts.valueStream().toList(),
                fact -> Json.object()
                        .put("fact_id", fact.path("fact_id").asLong())
                        .put("version_id", fact.path("version_id").asLong()));
    }

    private static JsonNode parsed(@Nullable String json) {
        return Optional.ofNullable(json).flatMap(Settings::json).orElse(MissingNode.getInstance());
    }

    private static String outcome(JsonNode payload) {
        return OUTCOMES.contains(payload.path("outcome").asText())
                ? payload.path("outcome").asText()
                : "unknown";
    }

    private static String reason(JsonNode payload) {
        return REASONS.contains(payload.path("reason").asText())
                ? payload.path("reason").asText()
                : "other";
    }
}
