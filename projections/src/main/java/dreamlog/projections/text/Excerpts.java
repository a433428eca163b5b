package dreamlog.projections.text;

/** Cutting and flattening. Lengths are code points, as Hermes counts them. */
public final class Excerpts {
    private Excerpts() {}

    public static int length(String text) {
        return text.codePointCount(0, text.length());
    }

    public static String first(String text, int length) {
        return text.length() <= length || length(text) <= length
                ? text
                : text.substring(0, text.offsetByCodePoints(0, length));
    }

    /** As {@link #first}, with an ellipsis added if anything was cut. */
    public static String shortened(String text, int length) {
        String cut = first(text, length);
        return cut.length() == text.length() ? text : cut + "…";
    }

    /** Each run of white space becomes one space, and both ends are trimmed. */
    public static String oneLine(String text) {
        return oneLine(text.toCharArray());
    }

    /** Overwrites the array. */
    static String oneLine(char[] text) {
        int length = 0;
        boolean gap = false;
        for (char c : text) {
            if (space(c)) {
                gap = length > 0;
            } else {
                if (gap) {
                    text[length++] = ' ';
                }
                text[length++] = c;
                gap = false;
            }
        }
        return new String(text, 0, length);
    }

    public static boolean space(char c) {
        return (c <= ' ' || c >= 0x1680 || c == 0xA0)
                ? Character.isWhitespace(c) || Character.isSpaceChar(c)
                : c == 0x85;
    }

    /** Replaces whatever could move a terminal's cursor or reorder what it shows. Line breaks stay. */
    public static String printable(String text) {
        StringBuilder safe = new StringBuilder(text.length());
        text.codePoints().forEach(c -> safe.appendCodePoint(c != '\n' && unprintable(c) ? 0xFFFD : c));
        return safe.toString();
    }

    public static boolean unprintable(int c) {
        return Character.isISOControl(c)
                || (c >= 0x202A && c <= 0x202E)
                || (c >= 0x2066 && c <= 0x2069)
                || (c >= Character.MIN_SURROGATE && c <= Character.MAX_SURROGATE);
    }
}
