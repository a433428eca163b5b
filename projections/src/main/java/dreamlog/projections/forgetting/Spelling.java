package dreamlog.projections.forgetting;

import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;

/** Takes out what differs between two ways to type one word: case, accents, umlauts spelled out, and invisible marks. */
final class Spelling {
    private static final Pattern INVISIBLE = Pattern.compile("\\p{Cf}");

    private Spelling() {}

    /** Without soft hyphens and zero-width characters, which would cut a word in two. */
    static String visible(String text) {
        return ascii(text) ? text : INVISIBLE.matcher(text).replaceAll("");
    }

    /** "Müllerstraße" and "Muellerstrasse" both give "mullerstrasse". */
    static String bare(String text) {
        String lower = (ascii(text) ? text : Normalizer.normalize(text, Normalizer.Form.NFKD))
                .toLowerCase(Locale.ROOT)
                .replace("ß", "ss");
        StringBuilder bare = new StringBuilder(lower.length());
        char last = ' ';
        for (int at = 0; at < lower.length(); at++) {
            char c = lower.charAt(at);
            c = Character.isWhitespace(c) ? ' ' : c == '’' ? '\'' : c;
            boolean mark = c >= 0x80 && ((c >= 0x300 && c < 0x370) || Character.getType(c) == Character.FORMAT);
            boolean umlaut = c == 'e' && (last == 'a' || last == 'o' || last == 'u');
            if (!mark && !umlaut && (c != ' ' || last != ' ')) {
                bare.append(c);
                last = c;
            }
        }
        return bare.toString();
    }

    private static boolean ascii(String text) {
        for (int at = 0; at < text.length(); at++) {
            if (text.charAt(at) >= 0x80) {
                return false;
            }
        }
        return true;
    }
}
