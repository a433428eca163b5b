package dreamlog.ops.ui.views;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.Importance;
import dreamlog.ops.ui.live.Look;
import dreamlog.projections.audience.Visibility;
import dreamlog.projections.beliefs.Assessment;
import dreamlog.projections.beliefs.Past;
import dreamlog.projections.beliefs.Support;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.rendering.ProposalLines;
import dreamlog.projections.views.Knowledge;
import dreamlog.projections.views.Successions;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;

/** A fact's weight, and its place in time: what held before it, when it ended, and what holds instead. */
record Course(Look look) {
    ObjectNode of(Fact fact) {
        Importance importance = look.beliefs().importance(fact);
        ObjectNode json = Json.object()
                .put("weight", importance.weight())
                .put("weighed", !importance.equals(Importance.usual(fact.text())))
                .put("kind", Facets.kindOf(look, fact))
                .put("on", importance.on() == null ? null : importance.on().toString())
                .put("remember", importance.remember())
                .put("source", Facets.sourceOf(look, fact));
        List<Fact> others = look.ledger().facts().all().stream()
                .filter(other -> other.id() != fact.id()
                        && other.status() != Fact.Status.FORGOTTEN
                        && other.status() != Fact.Status.MERGED)
                .toList();
        List<Fact> line = new ArrayList<>(List.of(fact));
        extend(line, others.stream().filter(this::mayHaveEnded).toList(), (first, other) -> gaveWayTo(other, first));
        Collections.reverse(line);
        extend(line, others, this::gaveWayTo);
        ArrayNode past = json.putArray("past");
        claimBefore(line.get(0)).ifPresent(past::add);
        past.addAll(Json.array(line, this::step));
        return json;
    }

    /** What memory said until this fact took its place, where no fact stood behind that. */
    private Optional<JsonNode> claimBefore(Fact fact) {
        Visibility all = Visibility.ofEverything(look.ledger());
        Knowledge knowledge = look.knowledgeOf(fact).withThePast();
        Successions successions = new Successions(
                ProposalLines.of(
                        look.ledger(),
                        look.texts(),
                        all,
                        look.context().settings(),
                        look.context().now()),
                knowledge);
        return knowledge.all().stream()
                .filter(known -> known.fact() != null)
                .findAny()
                .flatMap(successions::replacedBy)
                .map(former -> Json.object()
                        .putNull("fact_id")
                        .put("content", former.text())
                        .put("until", former.until().toString())
                        .put("changed", true));
    }

    private static void extend(List<Fact> line, List<Fact> among, BiPredicate<Fact, Fact> follows) {
        for (boolean grew = true; grew; ) {
            Fact last = line.get(line.size() - 1);
            grew = among.stream()
                    .filter(other -> follows.test(last, other) && !line.contains(other))
                    .findFirst()
                    .map(line::add)
                    .orElse(false);
        }
    }

    private boolean mayHaveEnded(Fact fact) {
        return look.beliefs().spokenAgainst(fact)
                || look.ledger().objections().correction(fact.fingerprint()).isPresent();
    }

    private boolean gaveWayTo(Fact old, Fact next) {
        return look.ledger()
                        .objections()
                        .correction(old.fingerprint())
                        .filter(fix -> fix.instead().equals(next.fingerprint()))
                        .isPresent()
                || look.beliefs().of(old).denials().stream()
                        .anyMatch(denial -> next.text().equals(denial.evidence().now()));
    }

    private JsonNode step(Fact fact) {
        Assessment one = look.beliefs().of(fact);
        Optional<Past> past = Past.of(look.beliefs(), one);
        LocalDate from = one.support().heard().stream()
                .filter(Support.Heard::supports)
                .map(Support.Heard::day)
                .findFirst()
                .orElse(LocalDate.ofInstant(
                        fact.storedAt(), look.context().settings().zone()));
        return Json.about(fact.ref())
                .put("content", look.screened(fact.text()))
                .put("from", from.toString())
                .put("until", past.map(end -> end.since().toString()).orElse(null))
                .put("changed", past.filter(Past::changed).isPresent());
    }
}
