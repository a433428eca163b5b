package dreamlog.pipeline.judge;

import dreamlog.events.Chat;
import dreamlog.events.SessionEvent.MessageReceived;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.judge.providers.Providers;
import dreamlog.pipeline.models.ApiKey;
import dreamlog.pipeline.models.ModelServer;
import dreamlog.projections.ledger.Health;
import dreamlog.projections.ledger.Ledger;
import dreamlog.projections.messages.Message;
import dreamlog.projections.settings.ChatTrust;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.settings.Settings;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a check-up needs to know of the judge. Making it sends nothing, and it holds no key.
 *
 * @param problem why the settings turned the judge off
 * @param chats the chats seen in the log whose words may be sent to every one of the recipients
 */
public record JudgeStatus(
        String mode,
        @Nullable String problem,
        List<Recipient> recipients,
        List<Chat> chats,
        Health health,
        int cachedVerdicts) {

    /**
     * A provider, in the order in which they are tried.
     *
     * @param keyVariables where a key is looked for; empty if none is needed
     * @param keyFound such as {@code OPENAI_API_KEY in .env}; null if none was
     */
    public record Recipient(
            String name,
            String address,
            String model,
            List<String> keyVariables,
            @Nullable String keyFound) {
        public boolean lacksKey() {
            return !keyVariables.isEmpty() && keyFound == null;
        }
    }

    /** With the judge off there are neither recipients nor chats. For a home without a log, pass a new ledger. */
    public static JudgeStatus of(Context context, Ledger ledger) {
        Settings settings = context.settings();
        String mode = settings.text(Setting.JUDGE_MODE);
        boolean on = !mode.equals("off");
        return new JudgeStatus(
                mode,
                settings.judgeProblem().orElse(null),
                on ? recipients(context) : List.of(),
                on ? chats(settings, ledger) : List.of(),
                ledger.verdicts().health(),
                ledger.verdicts().cachedCount() + ledger.verdicts().importedCount());
    }

    private static List<Recipient> recipients(Context context) {
        Settings settings = context.settings();
        return settings.list(Setting.JUDGE_PROVIDERS).stream()
                .map(name -> {
                    ModelServer server = Providers.REAL.server(name, context);
                    List<String> variables = Providers.keyVariables(name);
                    return new Recipient(
                            name,
                            server.address().toString(),
                            server.model(),
                            variables,
                            ApiKey.find(variables, context).map(ApiKey::place).orElse(null));
                })
                .toList();
    }

    private static List<Chat> chats(Settings settings, Ledger ledger) {
        Consent consent = new Consent(settings);
        Set<String> stores = new ChatTrust(settings).promotedStores();
        return ledger.messages().all().stream()
                .map(Message::received)
                .filter(said ->
                        consent.objection(said.chat(), said.speakerId(), null).isEmpty()
                                || stores.stream()
                                        .anyMatch(store -> consent.objection(said.chat(), said.speakerId(), store)
                                                .isEmpty()))
                .map(MessageReceived::chat)
                .distinct()
                .sorted(Comparator.comparing(Chat::key))
                .toList();
    }
}
