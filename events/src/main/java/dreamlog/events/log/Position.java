package dreamlog.events.log;

/**
 * A place in the log: just after the record with this sequence number and chained hash.
 *
 * @param hash in hex
 */
public record Position(long seq, String hash) {
    public static final Position START = new Position(0, "00".repeat(32));
}
