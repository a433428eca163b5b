package dreamlog.pipeline.judge;

import dreamlog.projections.text.Excerpts;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;

/** Finds links in one pass. A link runs to the next white space; a bare domain or an e-mail address is none. */
final class Links {
    private static final Pattern HOST =
            Pattern.compile("(?:.*[^.]\\.\\p{L}{2,}|\\d{1,3}(?:\\.\\d{1,3}){3})(?::\\d{1,5})?");

    private Links() {}

    /** The text with a space in the place of every character of a link. */
    static String blanked(String text) {
        char[] kept = text.toCharArray();
        for (int at = 0; at < text.length(); at++) {
            int start = startOfLinkAt(text, at);
            if (start >= 0) {
                while (at < text.length() && !Excerpts.space(text.charAt(at))) {
                    at++;
                }
                Arrays.fill(kept, start, at, ' ');
            }
        }
        return new String(kept);
    }

    private static int startOfLinkAt(String text, int at) {
        if (text.regionMatches(true, at, "www.", 0, 4) || text.regionMatches(true, at, "mailto:", 0, 7)) {
            return at;
        }
        if (text.startsWith("://", at)) {
            return back(text, at, c -> c < 0x80 && (Character.isLetterOrDigit(c) || "+.-".indexOf(c) >= 0));
        }
        if (text.charAt(at) != '/') {
            return -1;
        }
        int start = back(
                text,
                at,
                c -> Character.isLetterOrDigit(c)
                        || Character.getType(c) == Character.NON_SPACING_MARK
                        || ".:-_".indexOf(c) >= 0);
        return !text.startsWith("@", start - 1)
                        && HOST.matcher(text).region(start, at).matches()
                ? start
                : -1;
    }

    private static int back(String text, int from, IntPredicate belongs) {
        int start = from;
        while (start > 0 && belongs.test(text.charAt(start - 1))) {
            start--;
        }
        return start;
    }
}
