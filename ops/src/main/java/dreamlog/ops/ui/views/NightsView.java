package dreamlog.ops.ui.views;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.Decisions;
import dreamlog.events.Section;
import dreamlog.ops.ui.live.Look;
import dreamlog.ops.ui.live.NightTally;
import dreamlog.projections.deciding.Obstacle;
import dreamlog.projections.ledger.Night;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.rendering.Report;
import dreamlog.replay.audit.Audit;

/** The nights over time, and one night's report and audit. */
public final class NightsView {
    private NightsView() {}

    public static JsonNode all(Look look) {
        return Json.array(look.snapshot().nights(), NightsView::summary);
    }

    private static ObjectNode summary(NightTally tally) {
        Night night = tally.night();
        Decisions decisions = night.decisions();
        ObjectNode json = Json.object()
                .put("night", night.number())
                .put("date", night.date().toString())
                .put("confirmations", tally.confirmations())
                .put("contradictions", tally.contradictions())
                .put("vetoes", tally.vetoes())
                .put("promotions", decisions.items(Section.PROMOTIONS).size())
                .put("alerts", decisions.alerts().size())
                .put("wakes", decisions.wakes())
                .put("min_score", decisions.frame().minScore());
        json.set("facts", decisions.stats().get("facts"));
        json.set("judge", decisions.stats().get("judge"));
        return json.set("memory", memory(decisions));
    }

    private static ArrayNode memory(Decisions decisions) {
        return Json.array(
                decisions.memory(),
                file -> Json.object()
                        .put("file", file.file())
                        .put("chars", file.chars())
                        .put("limit", file.limit())
                        .put("percent", file.percent())
                        .put("pressing", file.pressing()));
    }

    /** The report is the one that {@code replay} prints. */
    public static JsonNode one(Look look, int number) {
        Night night = look.snapshot().night(number);
        ObjectNode json = Json.object()
                .put("date", night.date().toString())
                .put("wakes", night.decisions().wakes());
        json.set("report", Report.asDecided(night, look.texts()));
        json.set("memory", memory(night.decisions()));
        return json.set(
                "held_back",
                Json.array(
                        night.decisions().heldBack(),
                        held -> Json.about(held.fact().ref())
                                .put("content", look.screened(held.fact().text()))
                                .put("score", held.score())
                                .set(
                                        "reasons",
                                        Json.strings(held.reasons().stream()
                                                .map(Obstacle::describe)
                                                .toList()))));
    }

    public static JsonNode audit(Look look, int number) {
        return Audit.of(look.home(), Integer.toString(number), look.threads(), warning -> {})
                .json();
    }
}
