package dreamlog.projections.language;

/** A stretch of a text, in the UTF-16 offsets of the text as it was given; the end is excluded. */
public record Range(int start, int end) {
    public String of(String text) {
        return text.substring(start, end);
    }
}
