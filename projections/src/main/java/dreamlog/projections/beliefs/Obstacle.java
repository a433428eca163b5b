package dreamlog.projections.beliefs;

import java.util.Arrays;
import java.util.Locale;

/** What can keep a fact from being promoted. The code is stored in the log; the wording is free. */
public enum Obstacle {
    REJECTED("a person rejected it"),
    UNSAFE("it is quarantined as a secret or an instruction"),
    EXPIRED("its date has passed"),
    CONTRADICTED("it was contradicted after its last confirmation"),
    INFERRED("the agent inferred it and no person has confirmed that"),
    ONE_OFF_REQUEST("it is a one-off request, not a fact"),
    IN_MEMORY("it is already in memory"),
    STAGED("its write already awaits approval"),
    NOT_CONFIRMED("nobody has confirmed it"),
    ONE_DAY_ONLY("it needs a confirmation on a second day"),
    LOW_SCORE("its score is under gates.min_score"),
    PASSING("it is a dated event or a temporary state"),
    MINOR("it matters too little for the memory files"),
    RESTING("it was proposed lately and is resting");

    private final String description;

    Obstacle(String description) {
        this.description = description;
    }

    public String code() {
        return name().toLowerCase(Locale.ROOT);
    }

    public String description() {
        return description;
    }

    public static String describe(String code) {
        return Arrays.stream(values())
                .filter(one -> one.code().equals(code))
                .map(Obstacle::description)
                .findAny()
                .orElse(code);
    }
}
