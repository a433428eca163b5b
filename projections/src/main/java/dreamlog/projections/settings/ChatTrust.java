package dreamlog.projections.settings;

import dreamlog.events.Chat;
import dreamlog.events.Voice;
import dreamlog.projections.text.Fingerprints;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Whose speech counts. */
public final class ChatTrust {
    /** Their user rows are briefs and prompts that no person need have typed. */
    private static final Set<String> MACHINES = Set.of("cron", "subagent", "tool");

    private static final Set<String> MACHINES_UNLESS_LISTED =
            Set.of("kanban", "oneshot", "webhook", "api_server", "homeassistant");

    /** A session without a chat must come from one of these, since clients may invent any source. */
    private static final Set<String> PEOPLE = Set.of(
            "cli",
            "tui",
            "desktop",
            "local",
            "telegram",
            "discord",
            "slack",
            "whatsapp",
            "signal",
            "matrix",
            "mattermost",
            "email",
            "sms",
            "feishu",
            "dingtalk",
            "wecom",
            "weixin",
            "qqbot",
            "yuanbao",
            "bluebubbles",
            "");

    private static final Set<String> GROUPS = Set.of("group", "supergroup", "channel", "forum");
    private static final int STORE_NAME_LENGTH = 60;

    private final Settings settings;
    private final Set<String> trustedChats;
    private final Set<String> unsent;
    private final Set<String> untrustedSources;
    private final Set<String> trustedSources;
    private final Set<String> promotedStores = new TreeSet<>();

    public ChatTrust(Settings settings) {
        this.settings = settings;
        // The terminal is one place, whichever of its surfaces or sessions is named.
        unsent = lowerCase(settings.list(Setting.READER_EXCLUDE_CHATS)).stream()
                .map(name -> Chat.terminal(name) || Chat.ownSession(name.replaceFirst(".*:", "")) ? "cli" : name)
                .collect(Collectors.toSet());
        trustedChats = Set.copyOf(settings.list(Setting.TRUSTED_CHAT_IDS));
        untrustedSources = lowerCase(settings.list(Setting.UNTRUSTED_SOURCES));
        trustedSources = lowerCase(settings.list(Setting.TRUSTED_SOURCES));
        settings.list(Setting.PROMOTE_FROM).forEach(name -> promotedStores.add(storeKey(name)));
    }

    private static Set<String> lowerCase(List<String> names) {
        return names.stream().map(name -> name.toLowerCase(Locale.ROOT)).collect(Collectors.toSet());
    }

    /** Whether no setting can make the source count. */
    public static boolean alwaysMachine(String source) {
        return MACHINES.contains(source);
    }

    public boolean machine(String source) {
        return MACHINES.contains(source)
                || untrustedSources.contains(source)
                || (MACHINES_UNLESS_LISTED.contains(source) && !trustedSources.contains(source));
    }

    public boolean trusts(Chat chat) {
        if (chat.imported()) {
            return true;
        }
        if (machine(chat.source()) || excluded(chat)) {
            return false;
        }
        if (chat.id() != null && trustedChats.contains(chat.id())) {
            return true;
        }
        if (chat.direct()) {
            return settings.on(Setting.TRUST_PRIVATE_CHATS);
        }
        if (chat.id() != null || (chat.type() != null && GROUPS.contains(chat.type()))) {
            return false;
        }
        return (PEOPLE.contains(chat.source()) || trustedSources.contains(chat.source()))
                && settings.on(chat.chatless() ? Setting.TRUST_SESSIONS_WITHOUT_CHAT : Setting.TRUST_PRIVATE_CHATS);
    }

    /** Whether the reader may be given what was said there. A chat is named with or without its platform. */
    public boolean maySend(Chat chat) {
        return trusts(chat)
                && !unsent(chat.id() == null ? chat.source() : chat.id())
                && !unsent(chat.source() + ":" + chat.id());
    }

    /** Whether a voice's chat is kept from the reader by name, or no longer counts. */
    public boolean keptFromReader(Voice voice) {
        String chat = voice.chat();
        if (chat.isEmpty()) {
            return unsent("cli") || !settings.on(Setting.TRUST_SESSIONS_WITHOUT_CHAT);
        }
        boolean counts = voice.equals(Voice.EVERYWHERE)
                || trustedChats.contains(voice.chatId())
                || (!voice.group() && settings.on(Setting.TRUST_PRIVATE_CHATS));
        return !counts || unsent(chat) || unsent(voice.chatId());
    }

    private boolean unsent(String chat) {
        return unsent.contains(Chat.terminal(chat) ? "cli" : chat.toLowerCase(Locale.ROOT));
    }

    /** Whether a message belongs to the chat, topic or user of a per-chat store. */
    public boolean feeds(String store, Chat chat, @Nullable String speakerId) {
        if (machine(chat.source()) || excluded(chat)) {
            return false;
        }
        String own = chat.source() + ":" + chat.id();
        return (chat.id() != null && store.equals(storeKey(own)))
                || (chat.thread() != null && store.equals(storeKey(own + ":" + chat.thread())))
                || (speakerId != null && store.equals(storeKey(chat.source() + ":" + speakerId)));
    }

    /** Whether a message can count for anything, and so may be copied with its text. */
    public boolean listensTo(Chat chat, @Nullable String speakerId) {
        return trusts(chat)
                || (!promotedStores.isEmpty()
                        && promotedStores.stream().anyMatch(store -> feeds(store, chat, speakerId)));
    }

    public Set<String> promotedStores() {
        return promotedStores;
    }

    private boolean excluded(Chat chat) {
        return chat.id() != null
                && chat.thread() != null
                && Settings.strings(settings.get(Setting.EXCLUDED_THREADS).path(chat.id()))
                        .contains(chat.thread());
    }

    /** A store's file name, without {@code .db}, from {@code platform:id[:thread]} or from that name. */
    public static String storeKey(String name) {
        String[] parts = name.split(":", 3);
        if (parts.length == 1) {
            return name.replaceFirst("\\.db$", "").replaceAll("[^A-Za-z0-9_.-]", "_");
        }
        String plain = parts[0] + "-" + parts[1] + (parts.length == 3 ? "-t" + parts[2] : "");
        String safe = plain.replaceAll("[^A-Za-z0-9_.-]", "_");
        safe = safe.substring(0, Math.min(STORE_NAME_LENGTH, safe.length()));
        return safe.equals(plain) ? plain : safe + "-" + Fingerprints.hex("SHA-256", plain, 10);
    }
}
