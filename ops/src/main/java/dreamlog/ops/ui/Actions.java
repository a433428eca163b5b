package dreamlog.ops.ui;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.events.BadUsage;
import dreamlog.events.Failure;
import dreamlog.events.PersonEvent.Answer;
import dreamlog.pipeline.answers.MergeAnswers;
import dreamlog.pipeline.catchup.CatchUp;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.journal.Journal;
import dreamlog.pipeline.judge.Label;
import dreamlog.projections.rendering.Json;
import dreamlog.replay.judge.Sample;
import dreamlog.replay.past.Past;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;

/** The actions of the page that need their input checked first. */
record Actions(Supplier<Context> contexts, Supplier<Past> pasts) {
    JsonNode answer(String proposal, String reply) {
        if (!reply.matches("yes|no|undo")) {
            throw new BadUsage("The answer must be yes, no or undo.");
        }
        Context context = contexts.get();
        return CatchUp.then(
                context,
                false,
                journal -> new MergeAnswers(context, journal)
                        .answer(proposal, Answer.valueOf(reply.toUpperCase(Locale.ROOT))));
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
            Label.record(context.now(), journal, news);
        }
        return Json.object().put("id", id);
    }
}
