package dreamlog.pipeline.answers;

import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.Actor;
import dreamlog.events.BadUsage;
import dreamlog.events.Failure;
import dreamlog.events.PersonEvent.Answer;
import dreamlog.pipeline.derived.DerivedFiles;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.journal.Journal;
import dreamlog.projections.ledger.Proposal;
import dreamlog.projections.proposals.Ruling;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.rendering.MergeJson;
import dreamlog.projections.rendering.Quoter;
import java.text.Normalizer;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Records a person's answer to a merge question. Use it only inside {@link Journal#write}, after a catch-up. */
public record MergeAnswers(Context context, Journal journal) {

    /** Takes {@code D-17}, {@code d-17} or {@code 17}. */
    public static Optional<Integer> numberIn(String typed) {
        Matcher number = Pattern.compile("(?i)(?:D-?)?(\\d{1,9})")
                .matcher(Normalizer.normalize(typed, Normalizer.Form.NFKC).strip());
        return number.matches() ? Optional.of(Integer.valueOf(number.group(1))) : Optional.empty();
    }

    /** Returns {@code {proposal, status, call}}. The call is there only on a yes that the store can carry out. */
    public ObjectNode answer(String typed, Answer answer, Actor actor) {
        int number = numberIn(typed).orElseThrow(() -> new BadUsage("Name the question by its number, such as D-17."));
        Proposal proposal = proposal(number);
        if (journal.answer(proposal, answer, actor) == Ruling.Refused.MERGED_ALREADY) {
            throw new Failure(proposal.name() + " has been merged already, and the store cannot undo a merge.");
        }
        boolean overtaken =
                !stateOf(proposal.answered(Answer.UNDO, context.now())).pending();
        new DerivedFiles(context, journal).writeProposals();
        Proposal.Status after = stateOf(proposal(number)).status();
        boolean changedSince = answer == Answer.YES && overtaken && after != Proposal.Status.DONE;
        return Json.object()
                .put("proposal", proposal.name())
                .put("status", changedSince ? "changed_since" : after.name().toLowerCase(Locale.ROOT))
                .set(
                        "call",
                        after == Proposal.Status.APPROVED
                                ? new MergeJson(new Quoter(journal.texts())).call(proposal.question())
                                : NullNode.instance);
    }

    private Proposal proposal(int number) {
        return journal.ledger()
                .standing()
                .proposal(number)
                .filter(found -> found.merge() != null)
                .orElseThrow(() -> new Failure(
                        "There is no question D-" + number + ". `dreamlog reject --list` shows those that there are."));
    }

    private Proposal.State stateOf(Proposal proposal) {
        return proposal.state(journal.ledger().facts()::withId, context.now());
    }
}
