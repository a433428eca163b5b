package dreamlog.events;

import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the reader made of a fact or an entry, beyond its words.
 *
 * @param weight 3 if not knowing it could harm or fail a person, 2 for who they are, 1 for the rest
 * @param on an event's day, where the model gave one
 * @param cues words that a request would hold when it matters, apart by spaces. They are matched and never shown
 * @param askedBy who asked for it to be remembered
 * @param plan what a planned event will change
 */
public record Importance(
        TextId subject,
        int weight,
        Kind kind,
        @Nullable LocalDate on,
        @Nullable TextId cues,
        @Nullable Voice askedBy,
        @Nullable Upshot plan) {
    public static final int MINOR = 1;
    public static final int USUAL = 2;
    public static final int VITAL = 3;

    public enum Kind {
        FACT,
        /** How the agent should work. */
        RULE,
        /** What happened, or is planned. */
        EVENT
    }

    /** Once its day has passed, a person may be asked whether {@code then} holds in the place of the fact or entry {@code ends}. */
    public record Upshot(TextId ends, TextId then) {}

    /** Of what no model has weighed. */
    public static Importance usual(TextId subject) {
        return new Importance(subject, USUAL, Kind.FACT, null, null, null, null);
    }

    public boolean remember() {
        return askedBy != null;
    }

    /** The model's words, which must go when the subject is forgotten. */
    public List<TextId> texts() {
        return Stream.of(cues, plan == null ? null : plan.then())
                .filter(Objects::nonNull)
                .toList();
    }
}
