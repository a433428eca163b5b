package dreamlog.projections.rendering;

import com.fasterxml.jackson.annotation.JsonAnyGetter;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.events.Change;
import dreamlog.events.Decisions.FactRef;
import dreamlog.events.MemoryEvent.Progress;
import dreamlog.events.Texts;
import dreamlog.projections.naming.Naming;
import dreamlog.projections.proposals.Proposal;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A proposal as it stands now. */
public sealed interface ListedProposal {
    String status();

    /** {@code waitsFor} is what keeps an approved change from being written. */
    record OfChange(
            @JsonUnwrapped ChangeTerms terms,
            String status,
            String created,
            String since,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            String waitsFor)
            implements ListedProposal {}

    /** The question has the form that the agent's prompts know. */
    record OfMerge(
            @JsonAnyGetter Map<String, JsonNode> question,
            String kind,
            String content,
            JsonNode factId,
            String status,
            String created,
            String since)
            implements ListedProposal {}

    static ListedProposal of(Proposal proposal, Proposal.State state, Texts texts, Naming naming) {
        String created = Json.stamp(proposal.createdAt());
        if (proposal.matter() instanceof Change change) {
            return new OfChange(
                    ChangeTerms.of(change, proposal.wording(), texts, content -> naming.named(change, content)),
                    state.status().code(),
                    created,
                    Json.stamp(state.since()),
                    proposal.progress() == Progress.SWITCHED_OFF
                            ? "memory_enabled"
                            : proposal.progress() == Progress.BEHIND ? "later_change" : null);
        }
        Quoter quoter = new Quoter(texts);
        FactRef keep = proposal.question().keep().fact();
        Map<String, JsonNode> question = new LinkedHashMap<>();
        new MergeJson(quoter).question(proposal.question()).forEachEntry(question::put);
        return new OfMerge(
                question,
                "merge",
                quoter.whole(keep.text()),
                Json.factId(keep.ref()),
                state.status().code(),
                created,
                Json.stamp(state.since()));
    }
}
