package dreamlog.pipeline.sources.chats;

import dreamlog.events.Chat;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One message of a person's, from any source.
 *
 * @param generation of the file that the row belongs to; 0 outside {@code state.db}
 * @param digest keyed, and equal for all its copies
 * @param session tells its session from those beside it
 * @param agentBefore the agent's turn that it follows, which is fetched only if needed
 */
public record Utterance(
        int generation,
        long row,
        Instant at,
        String digest,
        Chat chat,
        Spoken spoken,
        @Nullable String speaker,
        @Nullable String speakerId,
        int session,
        @Nullable String folder,
        Supplier<Optional<String>> agentBefore) {}
