package dreamlog.ops.ui.views;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.Decisions;
import dreamlog.events.Finding.Mention;
import dreamlog.events.Section;
import dreamlog.events.TextId;
import dreamlog.ops.ui.live.Look;
import dreamlog.projections.beliefs.Obstacle;
import dreamlog.projections.ledger.Night;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.report.rendering.Report;
import dreamlog.replay.audit.Audit;
import dreamlog.replay.diff.Unjudged;
import dreamlog.replay.past.NightTally;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The nights over time, and one night's report and audit. */
public final class NightsView {
    private static final int MOST_PAIRS = 100;

    private NightsView() {}

    public static JsonNode all(Look look) {
        return Json.array(look.history().nights(), NightsView::summary);
    }

    private static ObjectNode summary(NightTally tally) {
        Night night = tally.night();
        Decisions decisions = night.decisions();
        ObjectNode json = Json.object()
                .put("night", night.number())
                .put("date", night.date().toString())
                .put("confirmations", tally.confirmations().size())
                .put("contradictions", tally.contradictions().size())
                .put("vetoes", tally.vetoes().size())
                .put("in_shadow", tally.readInShadow())
                .put("promotions", decisions.items(Section.PROMOTIONS).size())
                .put("proposals", decisions.planned().changes().size())
                .put("learned", tally.learned().size())
                .put("alerts", decisions.alerts().size())
                .put("wakes", decisions.wakes())
                .put("min_score", decisions.frame().minScore());
        json.set("facts", decisions.stats().get("facts"));
        json.set("reader_backlog", decisions.stats().get("reader_backlog"));
        json.set("judge", decisions.stats().get("judge"));
        json.set(
                "unjudged",
                Json.strings(Unjudged.on(night).stream().map(Unjudged::sentence).toList()));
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

    /** All of the night's row, and what stands behind each of its counts. The report is the one that {@code replay} prints. */
    public static JsonNode one(Look look, int number) {
        NightTally tally = look.history().night(number);
        Decisions decisions = tally.night().decisions();
        ObjectNode json = summary(tally);
        json.set("report", Report.asDecided(tally.night(), look.texts()));
        json.set("sections", new NightSections(look, decisions).json());
        json.set(
                "learned_facts",
                Json.array(
                        tally.learned(),
                        fact -> ReaderView.learned(
                                look, look.ledger().facts().withId(fact).orElseThrow())));
        Map<TextId, String> refs = new HashMap<>();
        look.ledger().facts().all().forEach(fact -> fact.allTexts().forEach(text -> refs.put(text, fact.ref())));
        json.putObject("news")
                .setAll(Map.of(
                        "confirmations", pairs(look, tally.confirmations(), refs),
                        "contradictions", pairs(look, tally.contradictions(), refs),
                        "vetoes", pairs(look, tally.vetoes(), refs)));
        return json.set(
                "held_back",
                Json.array(
                        decisions.heldBack(),
                        held -> Json.about(held.fact().ref())
                                .put("content", look.screened(held.fact().text()))
                                .put("score", held.score())
                                .set(
                                        "reasons",
                                        Json.strings(held.reasons().stream()
                                                .map(NightsView::inWords)
                                                .toList()))));
    }

    /** The record keeps a gate's code alone, and one code stands for a denial, a clash and a correction. */
    private static String inWords(String gate) {
        return gate.equals(Obstacle.LOW_SCORE.code())
                ? "its score is under the threshold"
                : gate.equals(Obstacle.CONTRADICTED.code())
                        ? "a message or a newer fact speaks against it"
                        : Obstacle.describe(gate);
    }

    private static JsonNode pairs(Look look, List<Mention> mentions, Map<TextId, String> refs) {
        return Json.array(
                mentions.subList(0, Math.min(MOST_PAIRS, mentions.size())),
                mention -> Json.about(refs.getOrDefault(mention.subject(), ""))
                        .put("content", look.screened(mention.subject()))
                        .put("quoted", !mention.evidence().isEmpty())
                        .set("pieces", Marks.matching(mention, look.texts())));
    }

    public static JsonNode audit(Look look, int number) {
        return Audit.of(
                        look.context().home(),
                        Integer.toString(number),
                        look.context().threads(),
                        warning -> {})
                .json();
    }
}
