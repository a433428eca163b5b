package dreamlog.events;

import java.time.Instant;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * Who said something, and where.
 *
 * @param chat {@code platform:id}; empty at the terminal
 * @param account {@code platform:id}, or a stand-in for one where Hermes gives only a name or nothing; empty at the terminal
 */
public record Voice(String chat, boolean group, String account) implements Comparable<Voice> {
    public static final Voice TERMINAL = new Voice("", false, "");

    /** The memory files, which are in the prompt of every chat. */
    public static final Voice EVERYWHERE = new Voice("*", true, "");

    private static final Comparator<Voice> ORDER =
            Comparator.comparing(Voice::chat).thenComparing(Voice::account).thenComparing(Voice::group);

    /** Earlier records took each local session of current Hermes for a chat, and its user for another person. */
    public Voice {
        int colon = chat.indexOf(":local-");
        if (colon > 0 && Chat.localSession(chat.substring(0, colon), chat.substring(colon + 1))) {
            chat = "";
            group = false;
            account = "";
        }
    }

    /**
     * A fact, by its fingerprint, was told with this voice.
     *
     * @param at when it first was; null in records of formats 1 and 2
     */
    public record Told(
            String fingerprint, Voice voice, @Nullable Instant at) {}

    @Override
    public int compareTo(Voice other) {
        return ORDER.compare(this, other);
    }

    /** Without the platform, as settings name it. */
    public String chatId() {
        return chat.substring(chat.indexOf(':') + 1);
    }
}
