package dreamlog.projections.language;

import java.text.Normalizer;
import java.util.Locale;

/** Removes the differences of spelling that carry no meaning. */
final class Folding {
    private Folding() {}

    static String fold(String word) {
        String lower = word.toLowerCase(Locale.ROOT);
        if (isNormal(lower)) {
            return lower.replace('ё', 'е');
        }
        return Normalizer.normalize(lower, Normalizer.Form.NFKC)
                .replace('ё', 'е')
                .replace('’', '\'')
                .replace("i\u0307", "i");
    }

    /** People drop accents when they chat, so Latin stems have none. */
    static String withoutAccents(String folded) {
        if (isAscii(folded) || Script.of(folded.charAt(0)) != Script.LATIN) {
            return folded;
        }
        StringBuilder bare = new StringBuilder();
        String decomposed = Normalizer.normalize(folded, Normalizer.Form.NFD);
        for (int i = 0; i < decomposed.length(); i++) {
            char c = decomposed.charAt(i);
            if (c < 0x300 || c >= 0x370) {
                bare.append(c == 'ł' ? 'l' : c == 'ı' ? 'i' : c);
            }
        }
        return bare.isEmpty() ? folded : bare.toString().replace("ß", "ss");
    }

    /** Normalising is dear, and changes no ASCII and no plain Cyrillic letter. */
    private static boolean isNormal(String word) {
        for (int i = 0; i < word.length(); i++) {
            char c = word.charAt(i);
            if (c >= 0x80 && (c < 'а' || c > 'џ')) {
                return false;
            }
        }
        return true;
    }

    private static boolean isAscii(String word) {
        for (int i = 0; i < word.length(); i++) {
            if (word.charAt(i) >= 0x80) {
                return false;
            }
        }
        return true;
    }
}
