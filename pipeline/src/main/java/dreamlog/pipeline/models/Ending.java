package dreamlog.pipeline.models;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How one attempt ended, and what should follow it. It holds nothing that the server wrote.
 *
 * @param pause how long the server asked to be left alone
 */
public record Ending(
        Outcome outcome,
        Next next,
        @Nullable Integer status,
        @Nullable Duration pause) {
    public enum Next {
        /** The server has had its say on this request. */
        DONE,
        RETRY,
        /** The fault may lie with this one request; twice in a row, it lies with the server. */
        OFF_IF_REPEATED,
        /** The server is off for this run. */
        OFF
    }

    public Ending(Outcome outcome, Next next) {
        this(outcome, next, null, null);
    }
}
