package dreamlog.projections.ledger;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How far the reader had come with a night's window.
 *
 * @param readers the messages on which the rules have no say, each with the model that read it; empty while it is unread
 * @param backlog how many of them are unread
 * @param stopped why they are
 */
public record ReaderFindings(
        Map<Long, String> readers, int backlog, @Nullable String stopped) {}
