package dreamlog.events;

/** Seals the texts of the one event that is being built. */
public interface Sealer {
    /** The sequence number that the event will have. */
    long seq();

    TextId seal(String text);
}
