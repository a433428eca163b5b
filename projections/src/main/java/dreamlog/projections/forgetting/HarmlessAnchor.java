package dreamlog.projections.forgetting;

import com.ibm.icu.text.BreakIterator;
import com.ibm.icu.util.ULocale;
import dreamlog.projections.language.Range;
import dreamlog.projections.screen.Screen;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The memory tool finds an entry by a piece of it. This picks one that a person can read and that gives nothing away. */
public final class HarmlessAnchor {
    private static final int FEWEST_WORDS = 2;
    private static final int MOST_WORDS = 8;
    private static final int WORDS_TRIED = 100;

    private HarmlessAnchor() {}

    /** The longest run of whole words on one line that is in no other entry and holds no trace. */
    public static Optional<String> of(String entry, List<String> entries, Traces traces) {
        List<Range> words = new ArrayList<>();
        BreakIterator breaks = BreakIterator.getWordInstance(ULocale.ROOT);
        breaks.setText(entry);
        for (int start = 0, end = breaks.next();
                end != BreakIterator.DONE && words.size() < WORDS_TRIED;
                start = end, end = breaks.next()) {
            if (Character.isLetterOrDigit(entry.codePointAt(start))) {
                words.add(new Range(start, end));
            }
        }
        // Short of all its words, which would be the entry itself.
        for (int count = Math.min(MOST_WORDS, words.size() - 1); count >= FEWEST_WORDS; count--) {
            for (int first = 0; first + count <= words.size(); first++) {
                String piece = entry.substring(
                        words.get(first).start(), words.get(first + count - 1).end());
                if (!piece.contains("\n")
                        && entries.stream().noneMatch(other -> !other.equals(entry) && other.contains(piece))
                        && !traces.test(piece)
                        && Screen.hazardOf(piece).isEmpty()) {
                    return Optional.of(piece);
                }
            }
        }
        return Optional.empty();
    }
}
