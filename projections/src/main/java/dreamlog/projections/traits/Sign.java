package dreamlog.projections.traits;

/** What a word of a language's {@code traits.txt} says about a fact. */
enum Sign {
    EVENT,
    /** Makes a deadline of the date that follows. */
    UNTIL,
    /** A habit, an anniversary or a beginning: its date does not end it. */
    LASTING,
    STATE,
    THIS_WEEK,
    NEXT_WEEK,
    THIS_MONTH,
    NEXT_MONTH,
    THIS,
    NEXT,
    REQUEST,
    /** Makes a standing order of a request. */
    STANDING,
    /** A day counted from the day of storing. */
    DAY,
    IN,
    DAYS,
    WEEKS,
    PERSONAL,
    SENSITIVE,
    /** Speaks of the agent, or of how it should work. */
    DIRECTIVE,
    /** Gives a name. */
    NAMING,
    MONTH,
    WEEKDAY
}
