package dreamlog.projections.confirmations;

import org.jspecify.annotations.Nullable;

/**
 * A reading that a rule puts forward, and that stands only if its {@link Confidence} is high enough.
 *
 * @param token the word of the message that shows it
 * @param replaced the keyword in whose place that word stands, if it gives another value
 */
record Candidate(Reason reason, int token, @Nullable Keyword replaced) {
    Candidate(Reason reason, int token) {
        this(reason, token, null);
    }
}
