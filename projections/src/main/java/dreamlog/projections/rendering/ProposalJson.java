package dreamlog.projections.rendering;

import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.Change;
import dreamlog.events.Decisions.FactRef;
import dreamlog.events.MemoryEvent.Progress;
import dreamlog.events.Texts;
import dreamlog.projections.ledger.Proposal;
import java.util.Locale;
import java.util.Optional;

/** Proposals as the report and {@code dreamlog proposals} list them. */
public record ProposalJson(Texts texts) {

    /** As a night proposed it. */
    public ObjectNode of(Change change) {
        ChangeText words = new ChangeText(texts);
        Quoter quoter = new Quoter(texts);
        FactRef fact = change.fact();
        ObjectNode json = Json.object().put("proposal", "D-" + change.number()).put("kind", code(change.kind()));
        json.set("fact_id", fact == null ? NullNode.instance : Json.factId(fact.ref()));
        Optional<String> content = change.content().isEmpty()
                ? words.old(change).or(() -> Optional.ofNullable(fact).flatMap(found -> texts.find(found.text())))
                : words.content(change);
        json.put("content", content.orElse(Quoter.WITHHELD))
                .put("cause", code(change.cause()))
                .put("target", change.target());
        Change.Place place = change.place();
        if (place != null) {
            json.put("old", words.old(change).orElse(Quoter.WITHHELD));
            if (place.beside() != null) {
                json.put("beside", words.claim(place.beside()).orElse(Quoter.WITHHELD));
            }
        }
        json.put("days", change.days())
                .put("automatic", change.automatic())
                .set("evidence", ItemJson.evidence(change.evidence(), quoter));
        return change.confidential() ? json.put("private", true) : json;
    }

    /** As it stands now. */
    public ObjectNode of(Proposal proposal, Proposal.State state) {
        ObjectNode json;
        if (proposal.change() == null) {
            Quoter quoter = new Quoter(texts);
            FactRef keep = proposal.question().keep().fact();
            json = new MergeJson(quoter).question(proposal.question()).put("kind", "merge");
            json.put("content", quoter.whole(keep.text())).set("fact_id", Json.factId(keep.ref()));
        } else {
            json = of(proposal.change());
            json.put("content", new ChangeText(texts).subject(proposal).orElse(Quoter.WITHHELD));
        }
        json.put("status", state.status().code())
                .put("created", Json.stamp(proposal.createdAt()))
                .put("since", Json.stamp(state.since()));
        return proposal.progress() == Progress.SWITCHED_OFF ? json.put("waits_for", "memory_enabled") : json;
    }

    private static String code(Enum<?> value) {
        return value.name().toLowerCase(Locale.ROOT);
    }
}
