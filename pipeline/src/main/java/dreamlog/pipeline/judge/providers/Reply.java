package dreamlog.pipeline.judge.providers;

import dreamlog.events.JudgeEvent.Opinion;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What one attempt gave, and what should follow it. It holds nothing that the provider wrote but a checked model id.
 *
 * @param pause how long the provider asked to be left alone
 */
public record Reply(
        Outcome outcome,
        Next next,
        @Nullable Opinion opinion,
        @Nullable Integer status,
        @Nullable Duration pause,
        @Nullable String model,
        double costUsd) {

    public enum Next {
        /** This provider has had its say on this pair. */
        DONE,
        RETRY,
        /** The fault may lie with this one pair; twice in a row, it lies with the provider. */
        OFF_IF_REPEATED,
        /** The provider is off for the night. */
        OFF
    }

    /** An answer, which counts only if it is usable. */
    public static Reply of(Optional<Opinion> answer) {
        Opinion usable = answer.filter(Opinion::usable).orElse(null);
        return new Reply(usable == null ? Outcome.UNKNOWN : Outcome.OK, Next.DONE, usable, null, null, null, 0);
    }

    static Reply failed(Outcome outcome, Next next, @Nullable Integer status, @Nullable Duration pause) {
        return new Reply(outcome, next, null, status, pause, null, 0);
    }

    Reply billed(@Nullable String byModel, double usd) {
        return new Reply(outcome, next, opinion, status, pause, byModel, usd);
    }
}
