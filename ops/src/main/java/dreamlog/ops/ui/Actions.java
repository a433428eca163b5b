package dreamlog.ops.ui;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.events.BadUsage;
import dreamlog.events.Failure;
import dreamlog.events.PersonEvent.Answer;
import dreamlog.pipeline.answers.MergeAnswers;
import dreamlog.pipeline.answers.RejectList;
import dreamlog.pipeline.forget.Forget;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.journal.Journal;
import dreamlog.pipeline.judge.Label;
import dreamlog.projections.ledger.Fact;
import dreamlog.projections.rendering.Json;
import dreamlog.replay.judge.Sample;
import dreamlog.replay.past.Past;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/** What a person can do on the page. Each action runs the code of its command, and ends as an event. */
record Actions(Supplier<Context> contexts, Supplier<Past> pasts, Turn turn) {
    /** The command line's way to act: catch up with the home, then act, in one turn to write. */
    interface Turn {
        <T> T act(Context context, boolean dryRun, Function<Journal, T> action);
    }

    /** A fact's id, with the id of the text that the person was looking at. */
    record ShownFact(String ref, String version) {
        /** The catch-up before an action may find a new text, or another fact under the id after a restore. */
        String refIfUnchanged(Journal journal) {
            return journal.ledger()
                    .facts()
                    .withRef(ref)
                    .filter(fact -> fact.status() != Fact.Status.FORGOTTEN
                            && version.equals(Long.toString(fact.text().value())))
                    .orElseThrow(
                            () -> new Failure(
                                    "That fact has changed or gone since the page showed it, so nothing was done. Run `dreamlog tail --once`, and look at it again."))
                    .ref();
        }
    }

    JsonNode answer(String proposal, String reply) {
        if (!reply.matches("yes|no|undo")) {
            throw new BadUsage("The answer must be yes, no or undo.");
        }
        Context context = contexts.get();
        return turn.act(
                context,
                false,
                journal -> new MergeAnswers(context, journal)
                        .answer(proposal, Answer.valueOf(reply.toUpperCase(Locale.ROOT))));
    }

    JsonNode reject(ShownFact fact, String reason) {
        Context context = contexts.get();
        return turn.act(
                context,
                false,
                journal -> new RejectList(context, journal).rejectFact(fact.refIfUnchanged(journal), reason));
    }

    JsonNode lift(String key) {
        Context context = contexts.get();
        return turn.act(context, false, journal -> Json.array().addAll(new RejectList(context, journal).undo(key)));
    }

    JsonNode forget(ShownFact fact, boolean dryRun) {
        Context context = contexts.get();
        return turn.act(context, dryRun, journal -> new Forget(context, journal).fact(fact.refIfUnchanged(journal)))
                .json();
    }

    /** Its answer says nothing of the judge's verdict. */
    JsonNode label(String id, String typed) {
        Label label = Label.of(typed).orElseThrow(() -> new BadUsage("A label is S, C, U or ?."));
        Context context = contexts.get();
        Map<Long, Label> news;
        try (Past past = pasts.get()) {
            Sample sample = new Sample(past.log(), context.now());
            if (sample.item(id).isEmpty()) {
                throw new Failure("That pair is no longer in the sample. Reload the page.");
            }
            news = sample.news(Map.of(id, label));
        }
        try (Journal journal = Journal.open(context)) {
            Label.record(context, journal, news);
        }
        return Json.object().put("id", id);
    }
}
