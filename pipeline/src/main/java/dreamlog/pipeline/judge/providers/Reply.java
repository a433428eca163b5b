package dreamlog.pipeline.judge.providers;

import dreamlog.events.JudgeEvent.Opinion;
import dreamlog.pipeline.models.Ending;
import dreamlog.pipeline.models.Outcome;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What one attempt gave. It holds nothing that the provider wrote but a checked model id. */
public record Reply(
        Ending ending, @Nullable Opinion opinion, @Nullable String model, double costUsd) {
    /** An answer, which counts only if it is usable. */
    public static Reply of(Optional<Opinion> answer) {
        Opinion usable = answer.filter(Opinion::usable).orElse(null);
        return new Reply(new Ending(usable == null ? Outcome.UNKNOWN : Outcome.OK, Ending.Next.DONE), usable, null, 0);
    }

    public static Reply failed(Ending ending) {
        return new Reply(ending, null, null, 0);
    }

    public Outcome outcome() {
        return ending.outcome();
    }

    Reply billed(@Nullable String byModel, double usd) {
        return new Reply(ending, opinion, byModel, usd);
    }
}
