package dreamlog.pipeline.models;

import dreamlog.events.Failure;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.DotEnv;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A provider's key. Outside this package, only where it was found can be seen. */
public final class ApiKey {
    private final String value;
    private final String place;

    private ApiKey(String value, String place) {
        this.value = value;
        this.place = place;
    }

    /** The first of these variables that holds one wins. */
    public static Optional<ApiKey> find(List<String> variables, Context context) {
        for (String variable : variables) {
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
