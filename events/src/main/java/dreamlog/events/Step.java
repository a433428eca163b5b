package dreamlog.events;

/** The steps from a home to a night's decisions, in order. What bears on one of them bears on all that follow. */
public enum Step {
    /** Choosing what enters the log at all. */
    COPYING,
    READING,
    DECIDING,
    /** No night's findings or decisions are due again because of it. */
    NONE
}
