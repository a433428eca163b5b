package dreamlog.ops.ui;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.events.BadUsage;
import dreamlog.events.Failure;
import dreamlog.events.PersonEvent.Answer;
import dreamlog.pipeline.app.Dreamlog;
import dreamlog.pipeline.commands.Answering;
import dreamlog.pipeline.commands.Rejecting;
import dreamlog.pipeline.hermes.Bridge;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.journal.Command;
import dreamlog.pipeline.judge.Label;
import dreamlog.pipeline.sources.facts.NamedFact;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.rendering.ListedRejection;
import dreamlog.projections.screen.Screen;
import dreamlog.replay.judge.Sample;
import dreamlog.replay.past.Past;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** What a person can do on the page. Each runs the code of its command. */
record Actions(Supplier<Context> contexts, Supplier<Past> pasts, SpareBridge spare) {
    JsonNode answer(String proposal, String reply, Optional<String> wording) {
        if (!reply.matches("yes|no|undo")) {
            throw new BadUsage("The answer must be yes, no or undo.");
        }
        return Json.of(
                run(new Answering(proposal, Answer.valueOf(reply.toUpperCase(Locale.ROOT)), wording.orElse(null))));
    }

    <R> R run(Command<R> command) {
        Context context = contexts.get();
        try (Bridge bridge = spare.lend(context)) {
            return new Dreamlog(context, bridge).run(command);
        }
    }

    JsonNode prepare() {
        spare.prepare(contexts.get());
        return Json.object();
    }

    JsonNode lift(String key) {
        return withOutcome(run(Rejecting.lift(key)).get(0), "is no longer rejected.");
    }

    private static JsonNode withOutcome(ListedRejection rejection, String outcome) {
        return Json.of(rejection)
                .put(
                        "outcome",
                        (rejection.factId().isNull()
                                        ? "That text "
                                        : "Fact #" + rejection.factId().asText() + " ")
                                + outcome);
    }

    JsonNode reject(NamedFact fact, String reason) {
        if (Screen.hazardOf(reason).isPresent()) {
            throw new BadUsage(
                    "That reason looks like a secret or an instruction, so it would not be kept. Reword it, or leave it out.");
        }
        return onShown(
                List.of(fact),
                () -> withOutcome(
                        run(Rejecting.fact(fact, reason)).get(0), "is rejected. You can undo that under Questions."));
    }

    /** A fact that has changed in the store stops the action. The change is then recorded, so that the page shows it. */
    <T> T onShown(List<NamedFact> shown, Supplier<T> action) {
        try {
            return action.get();
        } catch (Failure refusal) {
            boolean overtaken = new Dreamlog(contexts.get())
                    .refresh(present -> shown.stream().anyMatch(fact -> !fact.unchanged(present.ledger())));
            throw overtaken
                    ? new Failure(
                            "That fact has changed or gone since it was shown, so nothing was done. The page is up to date now.",
                            refusal)
                    : refusal;
        }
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
        new Dreamlog(context).label(news);
        return Json.object().put("id", id);
    }
}
