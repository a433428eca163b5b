package dreamlog.ops.ui.views;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.Failure;
import dreamlog.ops.ui.live.Look;
import dreamlog.projections.beliefs.Assessment;
import dreamlog.projections.beliefs.Beliefs;
import dreamlog.projections.beliefs.Obstacle;
import dreamlog.projections.beliefs.Support;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.settings.Setting;
import dreamlog.replay.explain.Explanation;
import dreamlog.replay.past.Moment;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** One fact: what {@code why} says of it, now or on an earlier night. */
public final class FactView {
    private FactView() {}

    /** The last night stands for the present. The night is 0 while none has run. */
    public static JsonNode of(Look look, String ref, int night) {
        Fact fact = named(look, ref);
        ObjectNode json = present(look, fact);
        if (fact.status() == Fact.Status.FORGOTTEN) {
            return json;
        }
        json.set("course", new Course(look).of(fact));
        json.put("recall", look.context().settings().on(Setting.RECALL_ENABLED))
                .put("item", EntryView.itemOf(look, look.knowledgeOf(fact).all(), fact));
        if (night == 0) {
            return json;
        }
        json.put("private", look.confidential(fact))
                .put("learned", fact.own())
                .put(
                        "in_shadow",
                        fact.store().equals(Fact.OWN_IN_SHADOW)
                                && !look.context()
                                        .settings()
                                        .text(Setting.READER_MODE)
                                        .equals("on"));
        boolean live = fact.status() == Fact.Status.LIVE;
        if (!live) {
            json.put("last_night", look.history().lastNightOf(fact));
            Optional.ofNullable(fact.merge())
                    .flatMap(merge -> look.ledger().facts().withId(merge.into()))
                    .ifPresent(keeper -> json.put("merged_into", keeper.ref()));
        }
        boolean last =
                look.history().night(night).night().number() == look.history().lastNight();
        Optional<ObjectNode> now = last && live
                ? Explanation.now(look.ledger(), look.beliefs(), look.texts(), fact.ref())
                : Optional.empty();
        if (now.isPresent()) {
            Assessment one = (json.path("in_shadow").asBoolean()
                            ? Explanation.withTheReaderOn(look.ledger(), look.beliefs())
                            : look.beliefs())
                    .of(fact);
            json.set(
                    "obstacles",
                    Json.strings(one.obstacles().stream().map(Obstacle::code).toList()));
            return json.put("changed_since", false)
                    .set(
                            "why",
                            marked(look, now.get(), one)
                                    .put(
                                            "timezone",
                                            look.context().settings().zone().getId()));
        }
        Moment then = look.cache().moment(night, look.past());
        Beliefs beliefs = then.beliefs();
        beliefs.facts()
                .filter(known -> known.ref().equals(fact.ref()))
                .findAny()
                .map(beliefs::of)
                .ifPresent(one -> json.put(
                                "changed_since",
                                one.fact().id() != fact.id()
                                        || !one.fact().fingerprint().equals(fact.fingerprint()))
                        .set(
                                "why",
                                marked(look, Explanation.on(then, look.texts(), one), one)
                                        .put("timezone", then.night().opened().zone())));
        return json;
    }

    static Fact named(Look look, String ref) {
        return look.ledger()
                .facts()
                .withRef(ref)
                .orElseThrow(() -> new Failure("There is no such fact. Search for it among the facts."));
    }

    /** Its version is what an action must name, so that it never hits a text that the person has not seen. */
    static ObjectNode present(Look look, Fact fact) {
        ObjectNode json =
                Json.about(fact.ref()).put("status", fact.status().name().toLowerCase(Locale.ROOT));
        return fact.status() == Fact.Status.FORGOTTEN
                ? json
                : json.put("content", look.screened(fact.text()))
                        .put("version", Long.toString(fact.text().value()))
                        .put("rejected", look.beliefs().rejected(fact));
    }

    private static ObjectNode marked(Look look, ObjectNode why, Assessment one) {
        List<Support.Heard> heard = one.support().heard();
        for (int i = 0; i < heard.size(); i++) {
            ((ObjectNode) why.path("evidence").get(i))
                    .put("at", Json.stamp(heard.get(i).message().at()))
                    .put("misread", heard.get(i).weight() == Support.Weight.MISREAD)
                    .set("pieces", Marks.matching(heard.get(i).mention(), look.texts()));
        }
        return why;
    }

    public static JsonNode nearMisses(Look look, String ref, int night) {
        return look.cache()
                .nearMisses(
                        ref,
                        look.history().night(night).night().number(),
                        look.past(),
                        look.context().threads());
    }
}
