package dreamlog.events;

import java.util.Optional;
import java.util.regex.Pattern;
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
    /** No source of Hermes's begins so, since those are read in lower case. */
    private static final String IMPORTED = "Import:";

    private static final Pattern TERMINAL_SOURCE = Pattern.compile("cli|tui|gui|acp|desktop|local");
    private static final Pattern OWN_SESSION = Pattern.compile("local-[\\da-f-]+");

    /** Current Hermes makes each session at the terminal a private chat of its own. Here they are one place, in earlier records too. */
    public Chat {
        if (id != null && localSession(source, id)) {
            source = "cli";
            id = null;
            type = null;
            thread = null;
        }
    }

    /** Whether the source is a terminal, an editor or the desktop app, on the machine itself. */
    public static boolean terminal(String source) {
        return TERMINAL_SOURCE.matcher(source).matches();
    }

    /** Whether an id is one that the gateway gives to a session that belongs to no platform. */
    public static boolean ownSession(String id) {
        return id.startsWith("local-") && OWN_SESSION.matcher(id).matches();
    }

    static boolean localSession(String source, String id) {
        return ownSession(id) && terminal(source);
    }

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

    /** All of the owner's conversations with another assistant. Like the terminal, it is theirs alone. */
    public static Chat importedFrom(String assistant) {
        return new Chat(IMPORTED + assistant, null, null, null);
    }

    public boolean imported() {
        return source.startsWith(IMPORTED);
    }

    /** The assistant that it was imported from. */
    public Optional<String> assistant() {
        return imported() ? Optional.of(source.substring(IMPORTED.length())) : Optional.empty();
    }
}
