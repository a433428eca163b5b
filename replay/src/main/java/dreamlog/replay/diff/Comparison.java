package dreamlog.replay.diff;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.Decisions;
import dreamlog.events.Decisions.FactRef;
import dreamlog.events.NightEvent.Verdict;
import dreamlog.events.Section;
import dreamlog.events.TextId;
import dreamlog.events.Texts;
import dreamlog.projections.beliefs.Assessment;
import dreamlog.projections.beliefs.Obstacle;
import dreamlog.projections.beliefs.Support;
import dreamlog.projections.ledger.Night;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.rendering.Quoter;
import dreamlog.projections.report.deciding.Move;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One night decided two ways.
 *
 * @param vetoes the vetoes in play, whether or not the night applied them
 * @param unjudged counted pairs of the second way that have no recorded verdict; only listed when the judge is on in it
 */
public record Comparison(Night night, Side before, Side after, List<Veto> vetoes, List<Pair> unjudged) {

    /** One way of deciding, with every fact's standing under it by our id. */
    public record Side(Decisions decisions, Map<Long, Assessment> facts) {
        static Side of(Decisions decisions, List<Assessment> facts) {
            return new Side(
                    decisions,
                    facts.stream().collect(Collectors.toMap(one -> one.fact().id(), one -> one)));
        }
    }

    public record Pair(FactRef fact, Support.Heard heard) {}

    public record Veto(Pair pair, Verdict verdict) {}

    /** Keeps only the assessments that it will show, since a range may hold hundreds of nights. */
    static Comparison of(Night night, Side before, Side after, List<Verdict> vetoes, boolean listUnjudged) {
        Map<TextId, Assessment> byText = new HashMap<>();
        after.facts().values().forEach(one -> byText.put(one.fact().text(), one));
        List<Veto> pairs = new ArrayList<>();
        for (Verdict veto : vetoes) {
            Optional.ofNullable(byText.get(veto.fact()))
                    .ifPresent(one -> one.support().heard().stream()
                            .filter(heard -> heard.message().id() == veto.message())
                            .forEach(heard ->
                                    pairs.add(new Veto(new Pair(one.fact().reference(), heard), veto))));
        }
        List<Verdict> verdicts =
                night.judged() == null ? List.of() : night.judged().verdicts();
        List<Pair> unjudged = after.facts().values().stream()
                // Nothing rests on the pairs of these, so the judge is never asked about them.
                .filter(one -> listUnjudged && !one.has(Obstacle.REJECTED) && !one.has(Obstacle.EXPIRED))
                .sorted(Comparator.comparingLong(one -> one.fact().id()))
                .flatMap(one -> one.support().counted().stream()
                        .map(heard -> new Pair(one.fact().reference(), heard)))
                .filter(pair -> verdicts.stream()
                        .noneMatch(known -> known.fact().equals(pair.fact().text())
                                && known.message() == pair.heard().message().id()))
                .toList();
        Set<Long> moved = Move.between(before.decisions(), after.decisions()).stream()
                .map(move -> move.fact().id())
                .collect(Collectors.toSet());
        before.facts().keySet().retainAll(moved);
        after.facts().keySet().retainAll(moved);
        return new Comparison(night, before, after, pairs, unjudged);
    }

    public List<Move> moves() {
        return Move.between(before.decisions(), after.decisions());
    }

    public ObjectNode json(Texts texts) {
        Quoter quoter = new Quoter(texts);
        ObjectNode json = Json.object()
                .put("night", night.number())
                .put("date", night.date().toString());
        json.put(
                        "mode",
                        night.decisions()
                                .stats()
                                .getOrDefault("judge", Json.object())
                                .path("effective")
                                .asText("off"))
                .put("vetoes", vetoes.size());
        json.set("changes", Json.array(moves(), move -> {
            ObjectNode change = Json.object()
                    .put("section", move.section().key())
                    .set("fact_id", Json.factId(move.fact().ref()));
            change.put("before", move.before()).put("after", move.after());
            change.put(
                    "content",
                    move.section() == Section.QUARANTINED || unsafe(move)
                            ? "[hidden]"
                            : quoter.whole(move.fact().text()));
            change.set("counts_before", counts(before, move));
            return change.set("counts_after", counts(after, move));
        }));
        json.set(
                "vetoed_pairs",
                Json.array(
                        vetoes,
                        veto -> ids(veto.pair())
                                .put("fact", quoter.whole(veto.pair().fact().text()))
                                .put(
                                        "message",
                                        quoter.joined(
                                                veto.pair().heard().mention().evidence()))
                                .put("verdict", veto.verdict().label())
                                .put("confidence", veto.verdict().confidence())
                                .put("provider", veto.verdict().provider())));
        return json.set("unjudged_pairs", Json.array(unjudged, Comparison::ids));
    }

    private boolean unsafe(Move move) {
        return Stream.of(before, after)
                .map(side -> side.facts().get(move.fact().id()))
                .anyMatch(one -> one != null && one.has(Obstacle.UNSAFE));
    }

    private static ObjectNode ids(Pair pair) {
        return Json.about(pair.fact().ref())
                .put("message_id", pair.heard().message().row())
                .put("day", pair.heard().day().toString());
    }

    private static JsonNode counts(Side side, Move move) {
        Assessment one = side.facts().get(move.fact().id());
        return one == null
                ? NullNode.instance
                : Json.object()
                        .put("mentions", one.support().counted().size())
                        .put("ref_days", one.support().days())
                        .put("score", one.score().total());
    }
}
