package dreamlog.projections.traits;

import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * How long a fact holds.
 *
 * @param lastDay the last day on which it can hold under any reading; null if it names none
 */
public record Lifetime(Kind kind, @Nullable LocalDate lastDay) {
    public static final Lifetime LASTING = new Lifetime(Kind.LASTING, null);

    public enum Kind {
        LASTING,
        DATED_EVENT,
        TEMPORARY_STATE,
        ONE_OFF_REQUEST
    }
}
