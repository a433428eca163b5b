package dreamlog.replay.explain;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.Decisions;
import dreamlog.events.PersonEvent.FactRejected;
import dreamlog.events.Section;
import dreamlog.projections.beliefs.Assessment;
import dreamlog.projections.beliefs.Obstacle;
import dreamlog.projections.beliefs.Offers;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.report.rendering.Report;
import dreamlog.projections.settings.Setting;
import java.util.List;
import java.util.Optional;

/** Why a night did not promote a fact: the gates that it failed or, if it passed them all, what took its place. */
final class Shortfall {
    private Shortfall() {}

    static ArrayNode of(Explanation.Basis basis, Assessment one) {

        return one.obstacles().isEmpty()
                ? Json.array(passedOver(basis, one).stream().toList(), reason -> reason)
                : Json.array(one.obstacles(), obstacle -> gate(obstacle.code(), reason(obstacle, one)));
    }

    static ArrayNode inShadow() {
        return Json.array().add(gate("in_shadow", "it was learned in shadow, and counts once reader.mode is on"));
    }

    private static Optional<ObjectNode> passedOver(Explanation.Basis basis, Assessment one) {
        Fact fact = one.fact();
        Optional<Offers.Offer> offer = new Offers(basis.beliefs().held()).settling(one);

        List<Decisions.Item> promoted = basis.night().decisions().items(Section.PROMOTIONS);
        if (promoted.stream().anyMatch(item -> item.fact().id() == fact.id())) {
            return Optional.empty();
        }
        if (offer.isPresent()) {
            // Of the present, the explanation names the proposal anyway.
            return offer.filter(settled -> !basis.present())
                    .map(settled -> gate("proposed", "it had been proposed before, and " + Fate.clause(settled)));
        }
        if (basis.night().opened().sources().facts().failed() && fact.store().isEmpty()) {
            return Optional.of(gate("store_unreadable", "its store could not be read that night"));
        }
        Optional<ObjectNode> twin = promoted.stream()
                .filter(item -> item.relations().twins().contains(fact.ref()))
                .map(item ->
                        gate("duplicate", "fact #" + item.fact().ref() + " says the same, and was promoted for both"))
                .findAny();
        if (!basis.beliefs().inWindow().of(fact).obstacles().isEmpty()) {
            return Optional.of(
                    gate("outside_window", "the report counts only the last weeks. Proposals count every day"));
        }
        int cap = basis.settings().whole(Setting.PUBLISH_CAP);
        if (twin.isPresent()) {
            return twin;
        }
        if (promoted.size() >= cap) {
            return Optional.of(gate(
                    "over_cap", "a night promotes at most " + Report.counted(cap, "fact") + ", and others came first"));
        }
        // Under older rules it may have failed a gate that today's let it pass.
        return basis.present()
                ? Optional.empty()
                : Optional.of(gate("older_rules", "that night was decided under other rules than today's"));
    }

    private static String reason(Obstacle obstacle, Assessment one) {
        FactRejected rejection = one.rejection();
        if (obstacle == Obstacle.REJECTED
                && rejection != null
                && !rejection.fingerprint().equals(one.fact().fingerprint())) {
            return "it says the same as " + (rejection.ref() == null ? "a text" : "fact #" + rejection.ref())
                    + ", which a person rejected";
        }
        if (obstacle == Obstacle.CONTRADICTED && one.denials().isEmpty()) {
            return one.supersededBy() == null
                    ? "a person has corrected it"
                    : "it clashes with fact #" + one.supersededBy().otherFact()
                            + ", which was stored or confirmed later";
        }
        return obstacle.description();
    }

    private static ObjectNode gate(String code, String reason) {
        return Json.object().put("gate", code).put("reason", reason);
    }
}
