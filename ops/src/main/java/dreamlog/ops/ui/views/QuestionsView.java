package dreamlog.ops.ui.views;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.PersonEvent.FactCorrected;
import dreamlog.events.PersonEvent.FactRejected;
import dreamlog.ops.ui.live.Look;
import dreamlog.ops.ui.live.Snapshot;
import dreamlog.pipeline.home.Context;
import dreamlog.projections.knowledge.Known;
import dreamlog.projections.ledger.Proposal;
import dreamlog.projections.ledger.Standing;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.rendering.ListedRejection;
import dreamlog.projections.rendering.MergeJson;
import dreamlog.projections.settings.Setting;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;

/** What waits for a person, and what a person has decided and can still undo. */
public final class QuestionsView {
    /** The latest of each list are enough to act on; {@code reject --list} has all. */
    private static final int MOST_LISTED = 100;

    private QuestionsView() {}

    /** The number on the badge. */
    public static JsonNode waiting(Look look, Context context) {
        return Json.object()
                .put(
                        "waiting",
                        proposals(look.snapshot(), context.now(), Proposal.Status.OPEN)
                                        .size()
                                + changes(look.snapshot(), context.now()).size()
                                + contradicted(look, context).size());
    }

    public static JsonNode of(Look look, Context context) {
        Instant now = context.now();
        Snapshot snapshot = look.snapshot();
        ObjectNode json = Json.object().put("mode", context.settings().text(Setting.APPLY_MODE));
        json.set("changes", latest(changes(snapshot, now), one -> new ChangeCard(look, now).withDoubt(one, context)));
        json.set("open", latest(proposals(snapshot, now, Proposal.Status.OPEN), one -> proposal(look, one, now)));
        json.set(
                "answered",
                latest(
                        proposals(snapshot, now, Proposal.Status.APPROVED, Proposal.Status.DECLINED),
                        one -> proposal(look, one, now)));
        json.set("contradicted", latest(contradicted(look, context), new DoubtCard(look)::of));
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

    private static List<Proposal> changes(Snapshot snapshot, Instant now) {
        return snapshot.standing().changes().stream()
                .filter(proposal -> MemoryView.waitsForAnswer(
                        snapshot.stateOf(proposal, now).status()))
                .toList();
    }

    /** Those that no open proposal asks about, and that nobody has answered since the last word against them. */
    private static List<Known> contradicted(Look look, Context context) {
        Standing standing = look.snapshot().standing();
        List<Proposal> open = changes(look.snapshot(), context.now());
        return look.doubts(context).all().stream()
                .filter(known -> open.stream().noneMatch(proposal -> DoubtCard.asksAbout(proposal, known)))
                .filter(known -> Stream.concat(
                                standing.changes().stream()
                                        .filter(proposal -> proposal.said() == Proposal.Status.APPROVED
                                                && DoubtCard.asksAbout(proposal, known))
                                        .map(Proposal::saidAt),
                                known.fingerprints().stream()
                                        .flatMap(one ->
                                                standing.objections().correction(one).map(FactCorrected::at).stream()))
                        .noneMatch(answered -> known.denials().stream()
                                .noneMatch(denial -> denial.message().at().isAfter(answered))))
                .toList();
    }

    private static JsonNode rejection(Look look, FactRejected rejection) {
        return Json.object()
                .put(
                        "key",
                        ListedRejection.of(rejection, look.texts(), rejection.at())
                                .key())
                .put("fact_id", rejection.ref())
                .put("at", Json.stamp(rejection.at()))
                .put("content", look.screened(rejection.text()))
                .put("reason", rejection.reason() == null ? "" : look.quoter().whole(rejection.reason()));
    }
}
