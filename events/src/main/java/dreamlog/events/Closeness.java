package dreamlog.events;

/** How near a message's own words come to a fact that it was read for. */
public enum Closeness {
    /** It holds none of the fact's main words. */
    ALLUDES,
    /** It holds some of them. */
    BEARS_OUT,
    /** Whoever has read the message learns nothing more from the fact. */
    STATES
}
