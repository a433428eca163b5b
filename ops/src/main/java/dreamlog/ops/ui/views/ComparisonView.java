package dreamlog.ops.ui.views;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.ops.ui.live.Look;
import dreamlog.projections.ledger.Night;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.settings.SettingsParser;
import dreamlog.replay.diff.Comparison;
import dreamlog.replay.diff.ShadowDiff;
import dreamlog.replay.diff.WhatIf;
import dreamlog.replay.past.Past;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What {@code diff} says of a range of nights: shadow against veto, or the record against another score threshold. */
public final class ComparisonView {
    private ComparisonView() {}

    public static JsonNode of(Look look, int from, int to, Optional<String> minScore) {
        Past past = look.past();
        Past.Selection selection = past.range(from + ".." + to);
        List<Comparison> nights = minScore.map(
                        score -> SettingsParser.assignments(List.of(Setting.MIN_SCORE.key() + "=" + score)))
                .map(changes -> WhatIf.of(past, selection, changes, look.threads()))
                .orElseGet(() -> ShadowDiff.of(past, selection));
        ObjectNode json = Json.object()
                .put("nights", nights.size())
                .put("judged", nights.stream().anyMatch(night -> night.night().judged() != null))
                .put("advice", minScore.isEmpty() ? ShadowDiff.advice(nights) : null);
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
