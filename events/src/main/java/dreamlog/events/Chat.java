package dreamlog.events;

import org.jspecify.annotations.Nullable;

/**
 * Where a message was said, in Hermes's terms.
 *
 * @param source the platform or surface, such as {@code telegram} or {@code cli}
 * @param type {@code dm}, {@code group} and the like; null outside chats and in old rows
 */
public record Chat(
        String source,
        @Nullable String id,
        @Nullable String type,
        @Nullable String thread) {
    /** Equal for all messages of one conversation, whichever session they were stored in. */
    public String key() {
        return source + ":" + (id == null ? "" : id) + ":" + (thread == null ? "" : thread);
    }

    public boolean direct() {
        return "dm".equals(type) || "private".equals(type);
    }

    public boolean chatless() {
        return id == null && type == null;
    }
}
