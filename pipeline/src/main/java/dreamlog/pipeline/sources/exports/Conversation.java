package dreamlog.pipeline.sources.exports;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One exported conversation.
 *
 * @param account whose it is; empty where an export has only one
 * @param turns the surviving branch, in the order of its structure
 * @param editedAway the turns of every other branch
 * @param caveat why the conversation as a whole should be left out
 */
public record Conversation(
        String account,
        @Nullable Instant began,
        List<Turn> turns,
        List<Turn> editedAway,
        @Nullable Skip caveat) {}
