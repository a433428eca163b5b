package dreamlog.replay.explain;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dreamlog.events.Failure;
import dreamlog.events.Finding;
import dreamlog.events.Finding.Clashing;
import dreamlog.events.Finding.Near;
import dreamlog.events.NightEvent.Verdict;
import dreamlog.events.Section;
import dreamlog.events.TextId;
import dreamlog.events.Texts;
import dreamlog.projections.beliefs.Assessment;
import dreamlog.projections.beliefs.Beliefs;
import dreamlog.projections.beliefs.Offers;
import dreamlog.projections.beliefs.Score;
import dreamlog.projections.beliefs.Support;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.ledger.Ledger;
import dreamlog.projections.ledger.Night;
import dreamlog.projections.reading.rules.MentionReading;
import dreamlog.projections.reading.rules.UnsealedInput;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.rendering.Quoter;
import dreamlog.projections.screen.Screen;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.settings.Settings;
import dreamlog.replay.past.Moment;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All that is known of one fact, now or on a night: its score, its trust over time, the evidence, the near misses, and what it lacked. */
public final class Explanation {
    private static final int NEAR_MISSES = 20;

    private Explanation() {}

    static Assessment find(Moment moment, String typed) {
        String ref = typed.strip().replaceFirst("^#", "");
        return moment.assessments().stream()
                .filter(one -> one.fact().ref().equals(ref))
                .findAny()
                .orElseThrow(() -> {
                    String night = "night " + moment.night().number();
                    return new Failure(moment.input().known().values().stream()
                            .filter(fact -> fact.ref().equals(ref))
                            .max(Comparator.comparingLong(Fact::id))
                            .map(fact -> "Fact " + ref + " took no part in " + night + ": it was "
                                    + (fact.status() == Fact.Status.LIVE
                                            ? "not yet stored"
                                            : fact.status().name().toLowerCase(Locale.ROOT))
                                    + ". Try an earlier --night.")
                            .orElse("No such fact was known on " + night
                                    + ". `dreamlog night --explain ID` looks at the store as it is now."));
                });
    }

    public static ObjectNode of(Moment moment, Texts texts, String ref, int threads) {
        return withNearMisses(on(moment, texts, find(moment, ref)), nearMisses(moment, texts, ref, threads));
    }

    /** The rules may just miss a message that the reader took for evidence, and then it is no miss. */
    public static ObjectNode withNearMisses(ObjectNode why, ArrayNode misses) {
        List<JsonNode> evidence = why.path("evidence").findValues("message_id");
        return why.set(
                "near_misses",
                Json.array(
                        misses.valueStream()
                                .filter(miss -> !evidence.contains(miss.path("message_id")))
                                .toList(),
                        miss -> miss));
    }

    /** All that the record of a night holds. It is quick, whereas near misses need the night's texts read again. */
    public static ObjectNode on(Moment moment, Texts texts, Assessment one) {
        return json(new Basis(moment.night(), moment.beliefs(), moment.found(), false), texts, one);
    }

    /** The same of the present, where an answer counts at once. Empty for a fact that is not {@link #weighed}. */
    public static Optional<ObjectNode> now(Ledger ledger, Beliefs beliefs, Texts texts, String ref) {
        boolean inShadow = ledger.facts()
                        .withRef(ref)
                        .filter(fact -> fact.store().equals(Fact.OWN_IN_SHADOW))
                        .isPresent()
                && !beliefs.held().settings().text(Setting.READER_MODE).equals("on");
        if (inShadow) {
            return now(ledger, withTheReaderOn(ledger, beliefs), texts, ref)
                    .map(why -> why.set("missing", Shortfall.inShadow()));
        }
        return ledger.nights()
                .last()
                .flatMap(night -> beliefs.facts()
                        .filter(fact -> fact.ref().equals(ref) && weighed(fact, ledger, beliefs))
                        .findAny()
                        .map(fact -> json(
                                new Basis(night, beliefs, ledger.nights().found(), true), texts, beliefs.of(fact))));
    }

    /** What a fact that was learned in shadow rests on counts only there. */
    public static Beliefs withTheReaderOn(Ledger ledger, Beliefs beliefs) {
        return Beliefs.of(
                ledger,
                beliefs.held().settings().with(Map.of(Setting.READER_MODE.key(), TextNode.valueOf("on"))),
                beliefs.held().now());
    }

    /** Until a night or the reader has looked for evidence of a text, its score says nothing. */
    public static boolean weighed(Fact fact, Ledger ledger, Beliefs beliefs) {
        return fact.text().seq() < ledger.nights().lastOpenedAt() || beliefs.spokenOf(fact);
    }

    /** The beliefs of a night, or those of the present together with the last night. */
    record Basis(Night night, Beliefs beliefs, Collection<Finding> found, boolean present) {
        Settings settings() {
            return beliefs.held().settings();
        }
    }

    private static ObjectNode json(Basis basis, Texts texts, Assessment one) {
        Fact fact = one.fact();
        Quoter quoter = new Quoter(texts);
        ObjectNode json = Json.about(fact.ref())
                .put("night", basis.night().number())
                .put("date", basis.night().date().toString());
        json.put("content", screened(quoter, fact.text()))
                .put("origin", fact.origin())
                .put("trust", Score.rounded(fact.counters().trust()));
        json.put("weight", basis.beliefs().importance(fact).weight());
        json.put("score", one.score().total()).put("min_score", basis.settings().number(Setting.MIN_SCORE));
        one.score().signals().forEach(json.putObject("signals")::put);
        Score.weights(basis.settings()).forEach(json.putObject("weights")::put);
        json.put("mentions", one.support().counted().size())
                .put("ref_days", one.support().days());
        json.set(
                "sections",
                Json.strings(Arrays.stream(Section.values())
                        .filter(section -> basis.night().decisions().items(section).stream()
                                .anyMatch(item -> item.fact().id() == fact.id()))
                        .map(Section::key)
                        .toList()));
        json.set("missing", Shortfall.of(basis, one));
        json.set(
                "addition",
                basis.present()
                        ? Fate.of(
                                basis.beliefs().held(),
                                new Offers(basis.beliefs().held()),
                                one)
                        : null);
        json.set("history", history(fact, quoter));
        json.set("evidence", evidence(basis, one, quoter));
        json.set("memory", memory(basis, fact, quoter));
        basis.night().opened().sources().machineMessages().forEach(json.putObject("machine_messages_not_read")::put);
        return json;
    }

    /** In shadow, and on a degraded night, a vetoed pair still counts. */
    private static ArrayNode evidence(Basis basis, Assessment one, Quoter quoter) {
        Set<Long> vetoed = Stream.ofNullable(basis.night().judged())
                .flatMap(judged -> judged.verdicts().stream())
                .filter(veto -> veto.vetoes(basis.settings().number(Setting.JUDGE_TAU))
                        && veto.fact().equals(one.fact().text()))
                .map(Verdict::message)
                .collect(Collectors.toSet());
        ArrayNode evidence = Mentions.of(one, quoter);
        List<Support.Heard> heard = one.support().heard();
        for (int i = 0; i < heard.size(); i++) {
            ObjectNode mention = (ObjectNode) evidence.get(i);
            String model = heard.get(i).evidence().model();
            mention.put("read_by", model.isEmpty() ? "rules" : model);
            if (!model.isEmpty()) {
                mention.put("reason", mention.path("reason").asText().replace("the reader", model));
            }
            if (heard.get(i).weight() == Support.Weight.COUNTED
                    && vetoed.contains(heard.get(i).message().id())) {
                mention.put("shadow_veto", true)
                        .put("reason", mention.path("reason").asText() + ", though the judge would veto it");
            }
        }
        return evidence;
    }

    public static ArrayNode nearMisses(Moment moment, Texts texts, String ref, int threads) {
        return nearMisses(moment, texts, ref, new MentionReading(new UnsealedInput(moment.input(), texts, threads)));
    }

    /** The latest messages that touch the fact and do not count. One reading serves every fact of its night. */
    public static ArrayNode nearMisses(Moment moment, Texts texts, String ref, MentionReading reading) {
        List<MentionReading.NearMiss> misses = moment.input().held().facts().stream()
                .filter(fact -> fact.ref().equals(ref.strip().replaceFirst("^#", "")))
                .findAny()
                .map(reading::nearMisses)
                .orElse(List.of());
        return Json.array(
                misses.subList(Math.max(0, misses.size() - NEAR_MISSES), misses.size()),
                miss -> Json.object()
                        .put("message_id", miss.message().row())
                        .put(
                                "day",
                                LocalDate.ofInstant(
                                                miss.message().at(),
                                                moment.input().zone())
                                        .toString())
                        .put("reason", miss.reason().description())
                        .put("text", Mentions.clause(miss.clause(), new Quoter(texts)))
                        .put("quote", Quote.of(miss.clause(), texts)));
    }

    /** The text, or a mark in its place if it is erased, a secret or an instruction. */
    public static String screened(Quoter quoter, @Nullable TextId id) {
        String text = id == null ? Quoter.WITHHELD : quoter.whole(id);
        return Screen.hazardOf(text)
                .map(hazard -> "[hidden: " + hazard.name().toLowerCase(Locale.ROOT) + "]")
                .orElse(text);
    }

    /** Versions, changes of trust and the store's confirmations, in order of time. */
    private static ArrayNode history(Fact fact, Quoter quoter) {
        List<ObjectNode> steps = new ArrayList<>();
        fact.past()
                .forEach(version -> steps.add(
                        step(version.storedAt(), "version").put("content", screened(quoter, version.text()))));
        steps.add(step(fact.version().storedAt(), "version").put("content", screened(quoter, fact.text())));
        List<Fact.TrustPoint> trust = fact.earlierTrust();
        for (int i = 0; i < trust.size(); i++) {
            double to = i + 1 < trust.size()
                    ? trust.get(i + 1).trust()
                    : fact.counters().trust();
            steps.add(step(trust.get(i).until(), "trust")
                    .put("from", Score.rounded(trust.get(i).trust()))
                    .put("to", Score.rounded(to)));
        }
        fact.confirmations()
                .forEach(confirmed -> steps.add(
                        step(confirmed.at(), "confirmed").put("by", confirmed.byPerson() ? "a person" : "a cron job")));
        steps.sort(Comparator.comparing(step -> step.path("at").asText("")));
        return Json.array().addAll(steps);
    }

    private static ObjectNode step(@Nullable Instant at, String kind) {
        return Json.object().put("at", at == null ? null : Json.stamp(at)).put("kind", kind);
    }

    private static ArrayNode memory(Basis basis, Fact fact, Quoter quoter) {
        List<ObjectNode> related = new ArrayList<>();
        for (Finding finding : basis.found()) {
            if (finding instanceof Near near && near.fact().equals(fact.text())) {
                related.add(Json.object().put("relation", "nearest entry").put("text", screened(quoter, near.entry())));
            } else if (finding instanceof Clashing clash
                    && (clash.fact().equals(fact.text()) || clash.other().equals(fact.text()))) {
                TextId other = clash.fact().equals(fact.text()) ? clash.other() : clash.fact();
                related.add(Json.object().put("relation", "conflicts with").put("text", screened(quoter, other)));
            }
        }
        return Json.array().addAll(related);
    }
}
