package dreamlog.pipeline.reader;

import dreamlog.pipeline.models.Ending;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** Why the reader left messages unread. */
public enum Stop {
    BUDGET(
            "its tokens were spent. It goes on tomorrow; `dreamlog backfill` reads the rest now, and reader.max_tokens_per_night sets the limit."),
    OVER_ESTIMATE("the backfill had cost half as much again as its estimate. Run it again to go on."),
    TIME("the night's time was up. It goes on tomorrow; `dreamlog backfill` reads the rest now."),
    OUTAGE("the model could not be reached, was busy or did not answer in time. See reader.timeout_sec."),
    REFUSED(
            "the provider refused the key or the request, or the account has no credit. Check that the model works in a chat."),
    UNUSABLE("the model's answers were cut off or were no JSON. Try a larger model."),
    NO_MODEL("Hermes has no model with a key. Run `hermes model`, or check auxiliary.dreamlog in config.yaml."),
    CLOUD_MODEL("the server would forward this model's requests to a cloud. Name a model that runs on this machine."),
    BRIDGE("the bridge to Hermes is missing or failing. Run `dreamlog doctor`.");

    private final String advice;

    Stop(String advice) {
        this.advice = advice;
    }

    static Stop after(Ending ending) {
        return switch (ending.outcome()) {
            case FAIL_NET -> OUTAGE;
            case NO_KEY -> NO_MODEL;
            case CLOUD_MODEL -> CLOUD_MODEL;
            case OK, UNKNOWN -> UNUSABLE;
            default -> REFUSED;
        };
    }

    public static Optional<Stop> withCode(String code) {
        return Arrays.stream(values()).filter(stop -> stop.code().equals(code)).findFirst();
    }

    public String code() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** The cause and the next step. */
    public String advice() {
        return advice;
    }
}
