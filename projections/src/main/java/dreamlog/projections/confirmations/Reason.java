package dreamlog.projections.confirmations;

import java.util.Arrays;
import java.util.Optional;

/** Why a pair was read as it was. The log stores the codes, so a code never changes. */
public enum Reason {
    RESTATED("restated", Stance.CONFIRMS, "says the same thing"),
    PRESUPPOSED("presupposed", Stance.CONFIRMS, "takes it for granted in passing"),
    SAME_TOPIC("same_topic", Stance.CONFIRMS, "speaks of it as part of their own life, in other words"),
    ANSWERED_YES("answered_yes", Stance.CONFIRMS, "agrees when asked about it"),
    ANSWERED_NO("answered_no", Stance.CONTRADICTS, "disagrees when asked about it"),
    DENIED("denied", Stance.CONTRADICTS, "says the opposite"),
    ENDED("ended", Stance.CONTRADICTS, "says that it is over"),
    NEW_NUMBER("new_number", Stance.CONTRADICTS, "gives another number, day or time"),
    NEW_VALUE("new_value", Stance.CONTRADICTS, "names something else in its place"),
    INCOMPATIBLE("incompatible", Stance.CONTRADICTS, "says something that cannot be true as well"),
    OTHER_SUBJECT("other_subject", Stance.UNRELATED, "is about someone or something else"),
    ASKED("asked", Stance.UNRELATED, "asks and does not state"),
    WISHED("wished", Stance.UNRELATED, "is a wish, a plan or a supposition"),
    HEARSAY("hearsay", Stance.UNRELATED, "reports or doubts what others say"),
    REQUESTED("requested", Stance.UNRELATED, "only asks for something to be done"),
    PASTED("pasted", Stance.UNRELATED, "is pasted, quoted or forwarded text"),
    FRAMED("framed", Stance.UNRELATED, "is text to work on or a part to play"),
    TOO_LITTLE("too_little", Stance.UNRELATED, "shares words but not the statement"),
    UNCLEAR("unclear", Stance.UNRELATED, "differs from it without clearly replacing it"),
    QUOTE_ONLY("quote_only", Stance.UNRELATED, "adds no yes or no to the text that it answers");

    private final String code;
    private final Stance stance;
    private final String description;

    Reason(String code, Stance stance, String description) {
        this.code = code;
        this.stance = stance;
        this.description = description;
    }

    public static Optional<Reason> ofCode(String code) {
        return Arrays.stream(values())
                .filter(reason -> reason.code.equals(code))
                .findFirst();
    }

    public String code() {
        return code;
    }

    public Stance stance() {
        return stance;
    }

    /** A phrase that completes "The message …". */
    public String description() {
        return description;
    }
}
