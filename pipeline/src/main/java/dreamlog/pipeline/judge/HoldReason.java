package dreamlog.pipeline.judge;

import java.util.Arrays;
import java.util.Locale;

/** Why a pair stays at home. It still counts. The first reason that applies is the one reported. */
public enum HoldReason {
    FACT_STORE("the fact's store may not be sent (`judge.send_fact_stores`)"),
    ORIGIN("the message's platform is unknown"),
    SOURCE("the platform may not be sent (`judge.send_sources`)"),
    CHAT("the chat may not be sent (`judge.send_from`)"),
    TOMBSTONE("the fact or the message has been erased"),
    EMPTY("no words were left to send"),
    UNSAFE("the text holds a secret or an instruction"),
    QUOTE("a reply's quote cannot be told from the person's words"),
    /** Neither a question nor a quote may leave, and without it a model would call the yes unrelated. */
    ANSWER("the message is a yes to a question, which may not be sent"),
    LENGTH("the text is too long to send whole");

    private final String description;

    HoldReason(String description) {
        this.description = description;
    }

    String code() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** From the code in a night's record. */
    public static String describe(String code) {
        return Arrays.stream(values())
                .filter(one -> one.code().equals(code))
                .map(one -> one.description)
                .findAny()
                .orElse(code);
    }
}
