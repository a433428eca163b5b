package dreamlog.ops.ui.views;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.Failure;
import dreamlog.ops.ui.live.AssessedNight;
import dreamlog.ops.ui.live.Look;
import dreamlog.pipeline.home.Context;
import dreamlog.projections.deciding.Assessment;
import dreamlog.projections.deciding.Obstacle;
import dreamlog.projections.deciding.Support;
import dreamlog.projections.ledger.Fact;
import dreamlog.projections.ledger.Night;
import dreamlog.projections.rendering.Json;
import dreamlog.replay.explain.Explanation;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** One fact: what {@code why} says of it on a night, and how it stands now. */
public final class FactView {
    private FactView() {}

    /** The night is 0 while none has run. */
    public static JsonNode of(Look look, Context context, String ref, int night) {
        Fact now = look.snapshot()
                .factWithRef(ref)
                .orElseThrow(() -> new Failure("There is no such fact. Search for it among the facts."));
        ObjectNode json = present(look, now);
        if (night == 0 || now.status() == Fact.Status.FORGOTTEN) {
            return json;
        }
        json.put("private", look.confidential(now))
                .put("learned", now.own())
                .put("in_shadow", now.store().equals(Fact.OWN_IN_SHADOW));
        if (now.status() != Fact.Status.LIVE) {
            json.put("last_night", look.snapshot().lastNights().getOrDefault(now.id(), 0));
            Optional.ofNullable(now.merge())
                    .map(merge -> look.snapshot().facts().get(merge.into()))
                    .ifPresent(keeper -> json.put("merged_into", keeper.ref()));
        }
        AssessedNight assessed = look.assessed(night);
        if (night == look.snapshot().lastNight().map(Night::number).orElse(0)) {
            assessed.of(now)
                    .ifPresent(one -> json.set(
                            "obstacles",
                            Json.strings(new SinceTheNight(look, context)
                                    .obstaclesOf(one).stream()
                                            .map(Obstacle::code)
                                            .toList())));
        }
        assessed.withRef(ref)
                .ifPresent(one -> json.put("changed_since", assessed.of(now).isEmpty())
                        .put(
                                "rejection_lifted",
                                one.rejection() != null
                                        && !look.snapshot()
                                                .standing()
                                                .rejections()
                                                .containsKey(one.rejection().fingerprint()))
                        .set("why", why(look, assessed, one)));
        return json;
    }

    /** Its version is what an action must name, so that it never hits a text that the person has not seen. */
    static ObjectNode present(Look look, Fact fact) {
        ObjectNode json =
                Json.about(fact.ref()).put("status", fact.status().name().toLowerCase(Locale.ROOT));
        return fact.status() == Fact.Status.FORGOTTEN
                ? json
                : json.put("content", look.screened(fact.text()))
                        .put("version", Long.toString(fact.text().value()))
                        .put("rejected", look.snapshot().rejected(fact));
    }

    private static ObjectNode why(Look look, AssessedNight night, Assessment one) {
        ObjectNode why = Explanation.withoutNearMisses(night.moment(), look.texts(), one);
        List<Support.Heard> heard = one.support().heard();
        for (int i = 0; i < heard.size(); i++) {
            ((ObjectNode) why.path("evidence").get(i))
                    .put("at", Json.stamp(heard.get(i).message().at()))
                    .put(
                            "misread",
                            look.snapshot()
                                    .standing()
                                    .objections()
                                    .misread(
                                            one.fact().fingerprint(),
                                            heard.get(i).message().id()))
                    .set("pieces", Marks.matching(heard.get(i).mention(), look.texts()));
        }
        return why.put("timezone", night.moment().night().opened().zone());
    }

    public static JsonNode nearMisses(Look look, String ref, int night) {
        AssessedNight assessed = look.assessed(night);
        return assessed.withRef(ref)
                .map(one -> assessed.nearMisses(one.fact(), look.texts(), look.threads()))
                .orElseGet(Json::array);
    }
}
