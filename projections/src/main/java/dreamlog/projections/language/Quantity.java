package dreamlog.projections.language;

/**
 * A number, time or date, however it was written.
 *
 * @param value minutes after midnight for a time, yyyymmdd for a date, 1 for Monday and for January
 */
public record Quantity(Kind kind, double value) {
    /** Only quantities of one kind can replace each other. */
    public enum Kind {
        NUMBER,
        TIME,
        DATE,
        WEEKDAY,
        MONTH
    }

    /** Whether both can mean the same; "at seven" may be 19:00. */
    public boolean agreesWith(Quantity other) {
        if (kind == Kind.TIME && other.kind == Kind.NUMBER) {
            double hour = Math.floor(value / 60);
            double withMinutes = hour % 12 + value % 60 / 100;
            return other.value <= 24
                    && (hour % 12 == other.value % 12 || Math.abs(withMinutes - other.value % 12) < 0.001);
        }
        if (kind == Kind.NUMBER && other.kind == Kind.TIME) {
            return other.agreesWith(this);
        }
        return kind == other.kind && (kind == Kind.TIME ? value % 720 == other.value % 720 : value == other.value);
    }
}
