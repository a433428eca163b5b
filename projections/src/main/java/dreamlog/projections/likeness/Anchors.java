package dreamlog.projections.likeness;

import dreamlog.projections.language.Range;
import java.util.List;
import java.util.Optional;

/** Picks the piece of an entry by which the agent's memory tool will find it, and no other. */
public final class Anchors {
    private static final int MIN_LENGTH = 12;
    private static final int PREFERRED_LENGTH = 60;

    private Anchors() {}

    /**
     * A verbatim piece found in this entry only: the opening of a line if possible, else a later
     * piece, else the whole entry.
     *
     * @param entriesOfItsFile every entry of the file, this one included
     */
    public static Optional<Range> oldText(String entry, List<String> entriesOfItsFile) {
        for (boolean lineStartsOnly : new boolean[] {true, false}) {
            for (int start = 0; start < entry.length(); start++) {
                char before = start == 0 ? '\n' : entry.charAt(start - 1);
                if (before == '\n'
                        || (!lineStartsOnly
                                && (before == ' ' || before >= 0x2E80)
                                && !Character.isLowSurrogate(entry.charAt(start)))) {
                    int lineEnd = entry.indexOf('\n', start);
                    Range piece = piece(entry, start, lineEnd < 0 ? entry.length() : lineEnd);
                    if (unique(piece.of(entry), entry, entriesOfItsFile)) {
                        return Optional.of(piece);
                    }
                }
            }
        }
        return unique(entry, entry, entriesOfItsFile) ? Optional.of(new Range(0, entry.length())) : Optional.empty();
    }

    private static Range piece(String entry, int from, int lineEnd) {
        int start = from;
        while (start < lineEnd && Character.isWhitespace(entry.charAt(start))) {
            start++;
        }
        int end = start;
        for (int count = 0; count < PREFERRED_LENGTH && end < lineEnd; count++) {
            end += Character.charCount(entry.codePointAt(end));
        }
        while (end > start && Character.isWhitespace(entry.charAt(end - 1))) {
            end--;
        }
        return new Range(start, end);
    }

    private static boolean unique(String piece, String entry, List<String> entries) {
        return piece.codePointCount(0, piece.length()) >= MIN_LENGTH
                && entries.stream().filter(other -> other.contains(piece)).count() == (entries.contains(entry) ? 1 : 0);
    }
}
