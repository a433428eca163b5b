package dreamlog.ops.past;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.Failure;
import dreamlog.pipeline.app.Present;
import dreamlog.pipeline.home.Context;
import dreamlog.projections.audience.Visibility;
import dreamlog.projections.ledger.Ledger;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.rendering.Phrasebook;
import dreamlog.projections.rendering.ProposalLines;
import dreamlog.projections.views.Grounds;
import dreamlog.projections.views.Knowledge;
import dreamlog.projections.views.Known;
import dreamlog.projections.views.Successions;
import dreamlog.replay.explain.Explanation;
import java.time.LocalDate;
import java.util.List;
import java.util.function.Function;

/** The facts and entries that an id or some words name, each with its grounds as they stand now. */
final class Named {
    private Named() {}

    /** One fact alone comes with its explanation. Empty for an id that only a night can explain. */
    static List<ObjectNode> about(Present present, String typed, boolean orEnded) {
        Context context = present.context();
        Ledger ledger = present.ledger();
        String ref = typed.replaceFirst("^#", "");
        Knowledge knowledge = present.knowledge();
        boolean isRef =
                ledger.facts().all().stream().anyMatch(fact -> fact.ref().equals(ref));
        Function<Knowledge, List<Known>> search = among -> isRef
                ? among.all().stream()
                        .filter(known -> known.fact() != null && known.name().equals(ref))
                        .toList()
                : among.meant(typed);
        List<Known> live = search.apply(knowledge);
        // A guess among the live facts must not hide an ended one that has the very words.
        boolean unsure = live.isEmpty() || (!isRef && knowledge.matching(typed).isEmpty());
        List<Known> found = unsure && orEnded ? search.apply(knowledge.withThePast()) : live;
        if (found.isEmpty() && !isRef && !ref.matches("\\d+")) {
            throw new Failure("No such fact is known, by id or by those words. `dreamlog facts` lists what is.");
        }
        Grounds grounds = new Grounds(
                present.texts(),
                ledger.accounts().people(),
                Phrasebook.forChat("en"),
                LocalDate.ofInstant(context.now(), context.settings().zone()));
        List<ObjectNode> named = found.stream()
                .map(known -> json(known, grounds, ledger.nights().lastOpenedAt()))
                .toList();
        if (named.size() > 1) {
            return named;
        }
        ObjectNode lead = named.isEmpty() ? Json.about(ref) : named.get(0);
        Successions successions = new Successions(
                ProposalLines.of(
                        ledger, present.texts(), Visibility.ofEverything(ledger), context.settings(), context.now()),
                knowledge);
        found.stream()
                .flatMap(known -> successions.replacedBy(known).stream())
                .forEach(former -> lead.putObject("replaced")
                        .put("content", former.text())
                        .put("on", former.until().toString()));
        return Explanation.now(
                        ledger,
                        present.beliefs(),
                        present.texts(),
                        lead.path("fact_id").asText())
                .map(why -> List.of(why.<ObjectNode>setAll(lead.retain("sentence", "quotes", "replaced"))))
                .orElse(named);
    }

    private static ObjectNode json(Known known, Grounds grounds, long readUpTo) {
        ObjectNode json = known.fact() == null
                ? Json.object().put("file", known.name())
                : Json.about(known.name())
                        .put("assessed", known.fact().fact().text().seq() < readUpTo);
        return json.put("content", known.text())
                .put("sentence", grounds.sentence(known))
                .set(
                        "quotes",
                        Json.strings(grounds.quoted(known).stream()
                                .map(grounds::quote)
                                .toList()));
    }
}
