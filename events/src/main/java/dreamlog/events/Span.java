package dreamlog.events;

/** A stretch of a sealed text in UTF-16 offsets; the end is excluded. */
public record Span(TextId text, int start, int end) {}
