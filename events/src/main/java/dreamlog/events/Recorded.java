package dreamlog.events;

/** An event with the sequence number of its first record. */
public record Recorded(long seq, Event event) {}
