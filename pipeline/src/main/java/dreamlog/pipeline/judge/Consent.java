package dreamlog.pipeline.judge;

import dreamlog.events.Chat;
import dreamlog.projections.settings.ChatTrust;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.settings.Settings;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Which chats' words the owner has allowed to leave. With the default settings, none. */
final class Consent {
    private final Settings settings;
    private final ChatTrust trust;
    private final Set<String> sources;
    private final Set<String> stores;

    Consent(Settings settings) {
        this.settings = settings;
        trust = new ChatTrust(settings);
        sources = settings.list(Setting.JUDGE_SEND_SOURCES).stream()
                .map(name -> name.toLowerCase(Locale.ROOT))
                .collect(Collectors.toSet());
        stores = settings.list(Setting.JUDGE_SEND_FACT_STORES).stream()
                .map(ChatTrust::storeKey)
                .collect(Collectors.toSet());
    }

    /** The store is that of the fact if it belongs to one chat, and otherwise null. */
    Optional<HoldReason> objection(Chat chat, @Nullable String speakerId, @Nullable String chatStore) {
        if (chatStore != null && !stores.contains(chatStore)) {
            return Optional.of(HoldReason.FACT_STORE);
        }
        if (chat.source().isBlank() || chat.source().equals("unknown")) {
            return Optional.of(HoldReason.ORIGIN);
        }
        if (!sources.contains(chat.source())) {
            return Optional.of(HoldReason.SOURCE);
        }
        return listed(chat, speakerId, chatStore) ? Optional.empty() : Optional.of(HoldReason.CHAT);
    }

    private boolean listed(Chat chat, @Nullable String speakerId, @Nullable String chatStore) {
        if (chat.id() == null) {
            return chat.chatless() && trust.trusts(chat) && settings.on(Setting.JUDGE_SEND_NO_CHAT);
        }
        boolean byId = settings.list(Setting.JUDGE_SEND_FROM).contains(chat.id());
        if (trust.trusts(chat)) {
            return byId || settings.text(Setting.JUDGE_SEND_FROM).equals("trusted");
        }
        return byId && chatStore != null && trust.feeds(chatStore, chat, speakerId);
    }
}
