package dreamlog.ops.ui.views;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.PersonEvent.FactRejected;
import dreamlog.ops.ui.live.Look;
import dreamlog.ops.ui.live.Snapshot;
import dreamlog.pipeline.answers.RejectList;
import dreamlog.projections.deciding.Assessment;
import dreamlog.projections.deciding.Obstacle;
import dreamlog.projections.deciding.Support;
import dreamlog.projections.ledger.Proposal;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.rendering.MergeJson;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** What waits for a person, and what a person has decided and can still undo. */
public final class QuestionsView {
    /** The latest of each list are enough to act on; {@code reject --list} has all. */
    private static final int MOST_LISTED = 100;

    private static final int DENIALS_QUOTED = 3;

    private QuestionsView() {}

    public static JsonNode of(Look look, Instant now) {
        Snapshot snapshot = look.snapshot();
        ObjectNode json = Json.object();
        json.set("open", latest(proposals(snapshot, now, Proposal.Status.OPEN), one -> proposal(look, one, now)));
        json.set(
                "answered",
                latest(
                        proposals(snapshot, now, Proposal.Status.APPROVED, Proposal.Status.DECLINED),
                        one -> proposal(look, one, now)));
        json.set("contradicted", latest(contradicted(look), one -> contradiction(look, one)));
        return json.set(
                "rejected",
                latest(List.copyOf(snapshot.standing().rejections().values()), one -> rejection(look, one)));
    }

    private static <T> JsonNode latest(List<T> oldestFirst, Function<T, JsonNode> form) {
        List<T> shown =
                new ArrayList<>(oldestFirst.subList(Math.max(0, oldestFirst.size() - MOST_LISTED), oldestFirst.size()));
        Collections.reverse(shown);
        return Json.object().put("total", oldestFirst.size()).set("items", Json.array(shown, form));
    }

    private static List<Proposal> proposals(Snapshot snapshot, Instant now, Proposal.Status... wanted) {
        return snapshot.standing().merges().stream()
                .filter(proposal ->
                        List.of(wanted).contains(snapshot.stateOf(proposal, now).status()))
                .sorted(Comparator.comparing(Proposal::saidAt))
                .toList();
    }

    private static JsonNode proposal(Look look, Proposal proposal, Instant now) {
        MergeJson merges = new MergeJson(look.quoter());
        ObjectNode json = merges.question(proposal.question());
        Proposal.Status status = look.snapshot().stateOf(proposal, now).status();
        String keep = json.at("/keep/content").asText();
        String copy = json.at("/copy/content").asText();
        json.withObjectProperty("keep").set("pieces", Marks.differing(keep, copy));
        json.withObjectProperty("copy").set("pieces", Marks.differing(copy, keep));
        json.put("status", status.name().toLowerCase(Locale.ROOT));
        return status == Proposal.Status.APPROVED ? json.set("call", merges.call(proposal.question())) : json;
    }

    /** All that still stand contradicted, and not only those that the last report had room for. */
    private static List<Assessment> contradicted(Look look) {
        return look.standing()
                .filter(one -> one.has(Obstacle.CONTRADICTED) && !one.has(Obstacle.UNSAFE))
                .toList();
    }

    private static JsonNode contradiction(Look look, Assessment one) {
        ObjectNode json = FactView.present(
                look, requireNonNull(look.snapshot().facts().get(one.fact().id())));
        json.put("in_memory", one.has(Obstacle.IN_MEMORY));
        if (one.supersededBy() != null) {
            json.putObject("superseded_by")
                    .put("fact_id", one.supersededBy().otherFact())
                    .put("content", look.screened(one.supersededBy().clash().other()));
        }
        List<Support.Heard> denials = one.denials();
        return json.set(
                "evidence",
                Json.array(
                        denials.subList(Math.max(0, denials.size() - DENIALS_QUOTED), denials.size()),
                        heard -> Json.object()
                                .put("day", heard.day().toString())
                                .set("pieces", Marks.matching(heard.mention(), look.texts()))));
    }

    private static JsonNode rejection(Look look, FactRejected rejection) {
        return Json.object()
                .put("key", RejectList.keyOf(rejection, look.texts()))
                .put("fact_id", rejection.ref())
                .put("at", Json.stamp(rejection.at()))
                .put("content", look.screened(rejection.text()))
                .put("reason", rejection.reason() == null ? "" : look.quoter().whole(rejection.reason()));
    }
}
