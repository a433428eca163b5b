package dreamlog.ops.ui.views;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.Change;
import dreamlog.events.PersonEvent.FactCorrected;
import dreamlog.events.PersonEvent.FactRejected;
import dreamlog.ops.ui.live.Look;
import dreamlog.projections.proposals.Proposal;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.rendering.ListedRejection;
import dreamlog.projections.rendering.MergeJson;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.views.Known;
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
    public static JsonNode waiting(Look look) {
        return Json.object()
                .put(
                        "waiting",
                        proposals(look, Proposal.Status.OPEN).size()
                                + changes(look).size()
                                + contradicted(look).size());
    }

    public static JsonNode of(Look look) {

        ObjectNode json = Json.object().put("mode", look.context().settings().text(Setting.APPLY_MODE));
        json.set("changes", latest(changes(look), new ChangeCard(look)::withDoubt));
        json.set("open", latest(proposals(look, Proposal.Status.OPEN), one -> proposal(look, one)));
        json.set(
                "answered",
                latest(
                        proposals(look, Proposal.Status.APPROVED, Proposal.Status.DECLINED),
                        one -> proposal(look, one)));
        json.set("contradicted", latest(contradicted(look), new DoubtCard(look)::of));
        return json.set(
                "rejected",
                latest(List.copyOf(look.ledger().objections().rejections().values()), one -> rejection(look, one)));
    }

    private static <T> JsonNode latest(List<T> oldestFirst, Function<T, JsonNode> form) {
        List<T> shown =
                new ArrayList<>(oldestFirst.subList(Math.max(0, oldestFirst.size() - MOST_LISTED), oldestFirst.size()));
        Collections.reverse(shown);
        return Json.object().put("total", oldestFirst.size()).set("items", Json.array(shown, form));
    }

    private static List<Proposal> proposals(Look look, Proposal.Status... wanted) {
        return look.ledger().proposals().merges().stream()
                .filter(proposal ->
                        List.of(wanted).contains(look.stateOf(proposal).status()))
                .sorted(Comparator.comparing(Proposal::saidAt))
                .toList();
    }

    private static JsonNode proposal(Look look, Proposal proposal) {
        MergeJson merges = new MergeJson(look.quoter());
        ObjectNode json = merges.question(proposal.question());
        Proposal.Status status = look.stateOf(proposal).status();
        String keep = json.at("/keep/content").asText();
        String copy = json.at("/copy/content").asText();
        json.withObjectProperty("keep").set("pieces", Marks.differing(keep, copy));
        json.withObjectProperty("copy").set("pieces", Marks.differing(copy, keep));
        json.put("status", status.name().toLowerCase(Locale.ROOT));
        return status == Proposal.Status.APPROVED ? json.set("call", merges.call(proposal.question())) : json;
    }

    private static List<Proposal> changes(Look look) {
        return look.ledger().proposals().changes().stream()
                .filter(proposal ->
                        MemoryView.waitsForAnswer(look.stateOf(proposal).status()))
                .toList();
    }

    /** What {@code facts} marks as contradicted, less what a proposal asks about and what a person has settled. */
    private static List<Known> contradicted(Look look) {
        return look.known().stream()
                .filter(known -> known.doubted() && !attendedTo(look, known))
                .toList();
    }

    /** An old fact stays contradicted after its correction, and is a question again only once somebody denies it anew. */
    private static boolean attendedTo(Look look, Known known) {

        List<Proposal> asking = look.ledger().proposals().changes().stream()
                .filter(proposal -> DoubtCard.asksAbout(proposal, known))
                .toList();
        boolean rewriting = known.entry() != null
                && look.ledger().proposals().changes().stream()
                        .anyMatch(proposal -> proposal.terms().cause() == Change.Cause.CORRECTED
                                && proposal.terms().kind().writesMemory()
                                && known.isSubjectOf(proposal.terms())
                                && proposal.said() == Proposal.Status.APPROVED
                                && !proposal.written());
        return rewriting
                || asking.stream()
                        .anyMatch(proposal ->
                                MemoryView.waitsForAnswer(look.stateOf(proposal).status()))
                || Stream.concat(
                                asking.stream()
                                        .filter(proposal -> proposal.said() == Proposal.Status.APPROVED)
                                        .map(Proposal::saidAt),
                                known.fingerprints().stream()
                                        .flatMap(one ->
                                                look
                                                        .ledger()
                                                        .objections()
                                                        .correction(one)
                                                        .map(FactCorrected::at)
                                                        .stream()))
                        .anyMatch(answered -> known.denials().stream()
                                .noneMatch(denial -> denial.message().at().isAfter(answered)));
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
