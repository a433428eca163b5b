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
import dreamlog.replay.diff.ShadowDiff;
import dreamlog.replay.explain.Quote;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What {@code diff} says of a range of nights: shadow against veto, or the record against another score threshold. */
public final class ComparisonView {
    private static final int MOST_UNJUDGED = 50;

    private ComparisonView() {}

    public static JsonNode of(Look look, int from, int to, Optional<String> minScore) {
        Diff diff = Diff.of(
                look.past(),
                from + ".." + to,
                minScore.map(score -> Setting.MIN_SCORE.key() + "=" + score).stream()
                        .toList(),
                look.context().threads());
        List<Comparison> nights = diff.nights();
        ObjectNode json = Json.object()
                .put("nights", nights.size())
                .put("judged", nights.stream().anyMatch(night -> night.night().judged() != null))
                .put("advice", diff.whatIf() ? null : diff.summary());
        List<Comparison.Pair> unjudged = ShadowDiff.neverJudged(nights);
        json.put("judged_pairs", ShadowDiff.judgedPairs(nights).size()).put("unjudged_pairs", unjudged.size());
        json.set(
                "unjudged",
                Json.array(
                        unjudged.subList(0, Math.min(MOST_UNJUDGED, unjudged.size())),
                        pair -> Json.about(pair.fact().ref())
                                .put("fact", look.screened(pair.fact().text()))
                                .put("day", pair.heard().day().toString())
                                .put("quote", quote(look, pair))));
        ArrayNode changes = json.putArray("changes");
        ArrayNode vetoes = json.putArray("vetoes");
        Set<List<JsonNode>> listed = new HashSet<>();
        for (Comparison comparison : nights) {
            ObjectNode night = comparison.json(look.texts());
            night.path("changes").forEach(change -> changes.add(dated(change, comparison.night())));
            for (int i = 0; i < comparison.vetoes().size(); i++) {
                ObjectNode pair = (ObjectNode) night.path("vetoed_pairs").get(i);
                // A pair stays in the window for weeks, so it is listed under its first night only.
                if (listed.add(List.of(pair.path("fact_id"), pair.path("message_id")))) {
                    vetoes.add(dated(
                            pair.put(
                                    "quote",
                                    quote(look, comparison.vetoes().get(i).pair())),
                            comparison.night()));
                }
            }
        }
        return json;
    }

    private static String quote(Look look, Comparison.Pair pair) {
        return Quote.of(pair.heard().mention().evidence(), look.texts());
    }

    private static JsonNode dated(JsonNode item, Night night) {
        return ((ObjectNode) item)
                .put("night", night.number())
                .put("date", night.date().toString());
    }
}
