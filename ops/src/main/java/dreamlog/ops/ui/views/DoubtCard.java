package dreamlog.ops.ui.views;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.Change;
import dreamlog.ops.ui.live.Look;
import dreamlog.projections.beliefs.Assessment;
import dreamlog.projections.beliefs.Support;
import dreamlog.projections.proposals.Proposal;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.views.Known;
import java.util.List;

/** A contradicted fact or claim of memory, with what speaks against it. */
record DoubtCard(Look look) {
    private static final int DENIALS_QUOTED = 3;

    static boolean asksAbout(Proposal proposal, Known known) {
        Change change = proposal.terms();
        return change.cause() == Change.Cause.CONTRADICTED && known.isSubjectOf(change);
    }

    ObjectNode of(Known known) {
        Assessment fact = known.fact();
        ObjectNode json = fact == null
                ? Json.object().putNull("fact_id").put("content", known.text())
                : FactView.present(look, fact.fact()).put("private", look.confidential(fact.fact()));
        Known.InMemory entry = known.entry();
        json.put("in_memory", entry != null);
        if (entry != null) {
            json.put("target", entry.claim().target())
                    .put("entry", entry.entry().digest())
                    .put("start", entry.claim().span().start());
        }
        if (fact != null && fact.supersededBy() != null) {
            json.putObject("superseded_by")
                    .put("fact_id", fact.supersededBy().otherFact())
                    .put("content", look.screened(fact.supersededBy().clash().other()));
        }
        List<Support.Heard> denials = known.denials();
        return json.set(
                "evidence",
                Json.array(
                        denials.subList(Math.max(0, denials.size() - DENIALS_QUOTED), denials.size()),
                        heard -> Json.object()
                                .put("message_id", heard.message().row())
                                .put("day", heard.day().toString())
                                .set("pieces", Marks.matching(heard.mention(), look.texts()))));
    }
}
