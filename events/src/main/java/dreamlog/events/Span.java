package dreamlog.events;

/** A stretch of a sealed text in UTF-16 offsets; the end is excluded. */
public record Span(TextId text, int start, int end) {

    /** For a text whose length is not at hand. */
    public static Span whole(TextId text) {
        return new Span(text, 0, Integer.MAX_VALUE);
    }

    public boolean overlaps(Span other) {
        return text.equals(other.text) && start < other.end && other.start < end;
    }
}
