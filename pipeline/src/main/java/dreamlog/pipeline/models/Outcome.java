package dreamlog.pipeline.models;

import java.util.Locale;

/** How an attempt ended. */
public enum Outcome {
    OK(""),
    UNKNOWN("its answers could not be used. A chat model must return logprobs and must not think first"),
    FAIL_NET("it could not be reached, or did not answer in time"),
    FAIL_AUTH("it refused the key or the request. Check the key"),
    FAIL_REQUEST("it refused the request. Check the model's name and, for a local server, judge.local.api"),
    NO_CREDIT("the account has no credit left"),
    NO_KEY("its key was not found. `dreamlog doctor` says where to put it"),
    CLOUD_MODEL("the server would forward this model's requests to a cloud. Name a model that runs on this machine");

    private final String advice;

    Outcome(String advice) {
        this.advice = advice;
    }

    public String code() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** The cause and the next step, to follow a provider's name. */
    public String advice() {
        return advice;
    }
}
