package dreamlog.pipeline.judge.providers;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.events.JudgeEvent.Opinion;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.models.ApiKey;
import dreamlog.pipeline.models.ModelServer;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.settings.Settings;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The providers that a home's settings name. The cloud addresses are arguments only for tests: no setting reaches them. */
public record Providers(URI jev, URI openAi) {
    public static final Providers REAL = new Providers(
            URI.create("https://openrouter.ai/api/alpha/decisions"), URI.create("https://api.openai.com/v1/decisions"));

    static final String JEV = "jev";
    static final String OPENAI = "openai";

    private static final String OPENAI_MODEL = "gpt-6-luna";

    /** In the configured order. */
    public List<Provider> of(Context context) {
        Settings settings = context.settings();
        return settings.list(Setting.JUDGE_PROVIDERS).stream()
                .<Provider>map(name -> new HttpProvider(name, server(name, context), dialect(name, chat(settings))))
                .toList();
    }

    public ModelServer server(String name, Context context) {
        Settings settings = context.settings();
        Optional<ApiKey> key = ApiKey.find(keyVariables(name), context);
        return switch (name) {
            case JEV -> ModelServer.hosted(jev, settings.text(Setting.JUDGE_JEV_MODEL), key);
            case OPENAI -> ModelServer.hosted(openAi, OPENAI_MODEL, key);
            default -> ModelServer.local(context, Setting.JUDGE_LOCAL_URL, Setting.JUDGE_LOCAL_MODEL, chat(settings));
        };
    }

    /** Empty if it needs no key. Hermes strips a provider's own variable from a cron script's environment, but not ours. */
    public static List<String> keyVariables(String name) {
        return switch (name) {
            case JEV -> List.of("DREAMLOG_OPENROUTER_API_KEY", "OPENROUTER_API_KEY");
            case OPENAI -> List.of("DREAMLOG_OPENAI_API_KEY", "OPENAI_API_KEY");
            default -> List.of();
        };
    }

    private static boolean chat(Settings settings) {
        return settings.text(Setting.JUDGE_LOCAL_API).equals("chat");
    }

    private static Dialect dialect(String name, boolean chat) {
        return switch (name) {
            case JEV -> new SystemOne(true);
            case OPENAI -> new OpenAiDecisions();
            default -> chat ? new OneLetterChat() : new SystemOne(false);
        };
    }

    /** The usable answer in a response that the named provider once gave. */
    public static Optional<Opinion> opinionIn(String name, JsonNode response) {
        return dialect(name, response.has("choices")).opinion(response).filter(Opinion::usable);
    }

    /** The usable answer in an object with {@code label}, {@code confidence} and {@code probs}, as hermes-dreaming stores one. */
    public static Optional<Opinion> storedOpinion(JsonNode entry) {
        Map<String, Double> probabilities = new HashMap<>();
        entry.path("probs")
                .properties()
                .forEach(one -> probabilities.put(one.getKey(), Dialect.number(one.getValue())));
        return Optional.of(new Opinion(
                        entry.path("label").asText(), Dialect.number(entry.path("confidence")), probabilities))
                .filter(Opinion::usable);
    }
}
