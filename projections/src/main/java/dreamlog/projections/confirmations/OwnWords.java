package dreamlog.projections.confirmations;

import dreamlog.projections.language.Range;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Tells the parts of a message that a person wrote from those that they pasted or quoted. */
final class OwnWords {
    /** Beyond this, a message is a paste with perhaps a remark before and after it. */
    private static final int LONGEST_TYPED = 2_500;

    private static final int LONGEST_REMARK = 500;
    private static final int SHORTEST_QUOTATION = 28;
    private static final int FEWEST_PASTED_LINES = 3;
    private static final String OPENING_QUOTES = "\"«“„「『【";
    private static final String CLOSING_QUOTES = "\"»”“」』\n";

    private OwnWords() {}

    /** The parts worth tokenising: all of a short message, the first and last line of a long one. */
    static List<Range> parts(String text) {
        if (text.length() <= LONGEST_TYPED) {
            return List.of(new Range(0, text.length()));
        }
        int end = text.length();
        while (end > 0 && text.charAt(end - 1) <= ' ') {
            end--;
        }
        int firstBreak = text.indexOf('\n');
        int lastBreak = text.lastIndexOf('\n', end - 1);
        List<Range> parts = new ArrayList<>();
        int opening = firstBreak < 0 || firstBreak > LONGEST_REMARK
                ? Math.max(0, text.lastIndexOf(". ", LONGEST_REMARK))
                : firstBreak;
        parts.add(new Range(0, opening));
        if (lastBreak >= opening && end - lastBreak <= LONGEST_REMARK) {
            parts.add(new Range(lastBreak + 1, end));
        }
        parts.removeIf(part -> looksPrinted(part.of(text)));
        return parts;
    }

    /** The offsets that lie in a quotation, a code block or a pasted listing. */
    static BitSet pasted(String text) {
        BitSet pasted = new BitSet();
        if (text.length() <= LONGEST_TYPED) {
            markQuotations(text, pasted);
            if (text.indexOf('\n') >= 0) {
                markListings(text, pasted);
            }
        }
        return pasted;
    }

    private static void markQuotations(String text, BitSet pasted) {
        for (int i = 0; i < text.length(); i++) {
            int kind = OPENING_QUOTES.indexOf(text.charAt(i));
            if (kind >= 0) {
                int close = text.indexOf(CLOSING_QUOTES.charAt(kind), i + 1);
                int end = close < 0 ? text.length() : close;
                boolean dense = i + 1 < text.length() && text.charAt(i + 1) >= 0x3000;
                if ((end - i) * (dense ? 2 : 1) >= SHORTEST_QUOTATION && (close >= 0 || kind > 0)) {
                    pasted.set(i, end);
                }
                i = end;
            }
        }
    }

    private static void markListings(String text, BitSet pasted) {
        String[] lines = text.split("\n", -1);
        boolean fenced = false;
        boolean introduced = false;
        int start = 0;
        for (int i = 0; i < lines.length; i++) {
            String line = lines[i].strip();
            fenced ^= line.startsWith("```");
            boolean closingRemark = i == lines.length - 1 && i > 0 && lines[i - 1].isBlank();
            if (fenced
                    || (introduced && !closingRemark)
                    || line.startsWith(">")
                    || (lines.length >= FEWEST_PASTED_LINES && looksPrinted(line))
                    || line.contains("=")
                    || line.endsWith("):")) {
                pasted.set(start, start + lines[i].length());
            }
            introduced |= (line.endsWith(":") || line.endsWith("：")) && lines.length - i >= FEWEST_PASTED_LINES;
            start += lines[i].length() + 1;
        }
    }

    private static boolean looksPrinted(String line) {
        if (line.length() < 2) {
            return false;
        }
        boolean stamped = line.length() > 4
                && line.chars().limit(2).allMatch(c -> c >= '0' && c <= '9')
                && line.chars().limit(5).anyMatch(c -> c == '-' || c == ':' || c == '/');
        return stamped
                || "-*•#[{|>$<".indexOf(line.charAt(0)) >= 0
                || line.contains("\t")
                || line.contains(" | ")
                || line.contains("=");
    }
}
