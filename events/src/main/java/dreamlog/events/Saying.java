package dreamlog.events;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * When, where and by whom a message was said. It holds no text, so evidence keeps it for good.
 *
 * @param row where the message lives in {@code state.db}
 * @param name the speaker's, where Hermes gives no account
 */
public record Saying(
        long id,
        long row,
        Instant at,
        Chat chat,
        @Nullable String speakerId,
        @Nullable TextId name) {
    public Saying movedTo(long other) {
        return new Saying(id, other, at, chat, speakerId, name);
    }
}
