package dreamlog.pipeline.judge.providers;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.events.BadUsage;
import dreamlog.events.JudgeEvent.Opinion;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.models.LocalModel;
import dreamlog.projections.settings.LocalServer;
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
    static final String LOCAL = LocalModel.PROVIDER;

    private static final String OPENAI_MODEL = "gpt-6-luna";

    /** In the configured order. */
    public List<Provider> of(Context context) {
        Settings settings = context.settings();
        return settings.list(Setting.JUDGE_PROVIDERS).stream()
                .<Provider>map(name -> new HttpProvider(
                        name,
                        model(name, settings),
                        address(name, settings),
                        dialect(name, chat(settings)),
                        ApiKey.find(name, context).map(ApiKey::value).orElse(null)))
                .toList();
    }

    public URI address(String name, Settings settings) {
        return switch (name) {
            case JEV -> jev;
            case OPENAI -> openAi;
            default -> localAddress(settings);
        };
    }

    public static String model(String name, Settings settings) {
        return switch (name) {
            case JEV -> settings.text(Setting.JUDGE_JEV_MODEL);
            case OPENAI -> OPENAI_MODEL;
            default -> settings.text(Setting.JUDGE_LOCAL_MODEL).strip();
        };
    }

    private static URI localAddress(Settings settings) {
        LocalServer.problem(settings, Setting.JUDGE_LOCAL_URL, Setting.JUDGE_LOCAL_MODEL)
                .ifPresent(problem -> {
                    throw new BadUsage(problem);
                });
        return new LocalModel(settings.text(Setting.JUDGE_LOCAL_URL), model(LOCAL, settings), null)
                .address(chat(settings));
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
