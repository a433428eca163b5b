package dreamlog.projections.likeness;

import dreamlog.projections.language.Range;
import java.util.List;

/** Why two texts cannot both hold, and the words of each that show it. */
public record Clash(Kind kind, List<Range> inA, List<Range> inB) {
    public enum Kind {
        /** Another amount, time, date or weekday. */
        NUMBER,
        NEGATION,
        /** Another place, name or other value of which there is only one. */
        VALUE
    }
}
