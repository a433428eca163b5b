package dreamlog.ops.ui.views;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.ops.ui.live.Look;
import dreamlog.projections.ledger.Night;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.settings.Setting;
import dreamlog.replay.diff.Comparison;
import dreamlog.replay.diff.Diff;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What {@code diff} says of a range of nights: shadow against veto, or the record against another score threshold. */
public final class ComparisonView {
    private ComparisonView() {}

    public static JsonNode of(Look look, int from, int to, Optional<String> minScore) {
        Diff diff = Diff.of(
                look.past(),
                from + ".." + to,
                minScore.map(score -> Setting.MIN_SCORE.key() + "=" + score).stream()
                        .toList(),
                look.threads());
        List<Comparison> nights = diff.nights();
        ObjectNode json = Json.object()
                .put("nights", nights.size())
                .put("judged", nights.stream().anyMatch(night -> night.night().judged() != null))
                .put("advice", diff.whatIf() ? null : diff.summary());
        ArrayNode changes = json.putArray("changes");
        ArrayNode vetoes = json.putArray("vetoes");
        Set<List<JsonNode>> listed = new HashSet<>();
        for (Comparison comparison : nights) {
            ObjectNode night = comparison.json(look.texts());
            night.path("changes").forEach(change -> changes.add(dated(change, comparison.night())));
            // A pair stays in the window for weeks, so it is listed under its first night only.
            night.path("vetoed_pairs")
                    .valueStream()
                    .filter(pair -> listed.add(List.of(pair.path("fact_id"), pair.path("message_id"))))
                    .forEach(pair -> vetoes.add(dated(pair, comparison.night())));
        }
        return json;
    }

    private static JsonNode dated(JsonNode item, Night night) {
        return ((ObjectNode) item)
                .put("night", night.number())
                .put("date", night.date().toString());
    }
}
