package dreamlog.pipeline.reader;

import dreamlog.pipeline.models.Ending;
import dreamlog.pipeline.models.ModelServer;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** Why the reader left messages unread. */
public enum Stop {
    BUDGET(
            "its tokens were spent. It goes on tomorrow; `dreamlog backfill` reads the rest now, and reader.max_tokens_per_night sets the limit."),
    OVER_ESTIMATE("the backfill had cost half as much again as its estimate. Run it again to go on."),
    TIME("the night's time was up. It goes on tomorrow; `dreamlog backfill` reads the rest now."),
    OUTAGE("the model could not be reached, or its server failed. Check that the model works in a chat."),
    BUSY("the provider limits how much it may be asked. The reader goes on tomorrow; `dreamlog backfill` tries now."),
    SLOW("the model did not answer in time. Raise reader.timeout_sec, or use a faster model."),
    REFUSED("the provider refused the key. Check that the model works in a chat; a local server's key goes in .env, as "
            + ModelServer.LOCAL_KEY + "."),
    NO_CREDIT("the provider's account has no credit left. Add some, then run `dreamlog backfill`."),
    WRONG_MODEL(
            "the server does not know the model. Check its name and address, in `hermes model` or under reader.local."),
    ROUTING(
            "no provider of this model fits your privacy routing. Name another model under auxiliary.dreamlog in config.yaml."),
    BAD_REQUEST(
            "the provider refuses even a request without chats. Check the model's name, the account's credit and auxiliary.dreamlog in config.yaml."),
    FILTERED(
            "the provider refuses some messages, though it takes other requests. They are left to the offline rules once it has read another."),
    CONTEXT(
            "the model's context is too small. Raise it to 16384 tokens, with OLLAMA_CONTEXT_LENGTH for Ollama or --ctx-size for llama.cpp."),
    CUT_OFF(
            "the model's answers were cut off at its limit. Give it a larger context, have it reason less, or use a model that does not repeat itself."),
    UNUSABLE(
            "the model's answers were not in the form that it was asked for. Try a larger model; `dreamlog doctor --sample` tests one."),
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
            case NO_CREDIT -> NO_CREDIT;
            case CLOUD_MODEL -> CLOUD_MODEL;
            case OK, UNKNOWN -> UNUSABLE;
            case FAIL_AUTH -> REFUSED;
            case FAIL_REQUEST -> BAD_REQUEST;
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
