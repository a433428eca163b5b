package dreamlog.pipeline.judge.providers;

import dreamlog.events.Failure;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.DotEnv;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A cloud provider's key. Outside this package, only where it was found can be seen. */
public final class ApiKey {
    /** Hermes strips the providers' own variables from a cron script's environment, but not these. */
    private static final String PREFIX = "DREAMLOG_";

    private static final Map<String, String> VARIABLES =
            Map.of(Providers.JEV, "OPENROUTER_API_KEY", Providers.OPENAI, "OPENAI_API_KEY");

    private final String value;
    private final String place;

    private ApiKey(String value, String place) {
        this.value = value;
        this.place = place;
    }

    /** The variables that may hold a provider's key, the first winning. Empty if it needs none. */
    public static List<String> variables(String provider) {
        String plain = VARIABLES.get(provider);
        return plain == null ? List.of() : List.of(PREFIX + plain, plain);
    }

    public static Optional<ApiKey> find(String provider, Context context) {
        for (String variable : variables(provider)) {
            String inFile = dotEnv(context).getOrDefault(variable, "").strip();
            String inForce =
                    context.config().environment().getOrDefault(variable, "").strip();
            String value = inForce.isEmpty() ? inFile : inForce;
            // Anything else cannot be a header's value.
            if (value.matches("[!-~]+")) {
                return Optional.of(
                        new ApiKey(value, variable + (value.equals(inFile) ? " in .env" : " in the environment")));
            }
        }
        return Optional.empty();
    }

    private static Map<String, String> dotEnv(Context context) {
        try {
            return DotEnv.read(context.home());
        } catch (Failure e) {
            // Reading the configuration has already warned of it.
            return Map.of();
        }
    }

    String value() {
        return value;
    }

    /** Such as {@code OPENAI_API_KEY in .env}. */
    public String place() {
        return place;
    }
}
