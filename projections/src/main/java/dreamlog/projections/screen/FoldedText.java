package dreamlog.projections.screen;

import java.text.Normalizer;

/**
 * A text without invisible characters, diacritics, wide forms and repeated spaces.
 *
 * @param cased with its capitals
 * @param lower in lower case, at the same offsets
 */
record FoldedText(String cased, String lower) {
    static FoldedText of(String text) {
        char[] cased = new char[text.length()];
        char[] lower = new char[text.length()];
        int length = 0;
        for (int i = 0; i < cased.length; i++) {
            char c = text.charAt(i);
            if (c >= 0x80 && (Disguises.invisible(c) || (c >= 0x300 && c <= 0x36F))) {
                continue;
            }
            c = c < 0x80 ? (c == '\t' || c == '\r' ? ' ' : c) : plain(c);
            if (c != ' ' || length == 0 || cased[length - 1] != ' ') {
                cased[length] = c;
                lower[length++] = Character.toLowerCase(c);
            }
        }
        return new FoldedText(new String(cased, 0, length), new String(lower, 0, length));
    }

    /** Whether the character is of a script in which a cue need not stand between spaces. */
    static boolean joinsWords(char c) {
        return (c >= 0x2E80 && c <= 0xD7AF) || (c >= 0xE00 && c <= 0xE7F) || (c >= 0x600 && c <= 0x6FF);
    }

    private static char plain(char c) {
        if (c >= 0xFF01 && c <= 0xFF5E) {
            return (char) (c - 0xFEE0);
        }
        if ((c >= 0xC0 && c <= 0x24F) || (c >= 0x1E00 && c <= 0x1EFF)) {
            int stroked = "ıłŁđĐ".indexOf(c);
            return stroked >= 0
                    ? "ilLdD".charAt(stroked)
                    : Normalizer.normalize(String.valueOf(c), Normalizer.Form.NFD)
                            .charAt(0);
        }
        return switch (c) {
            case 'ё' -> 'е';
            case '’', 'ʼ' -> '\'';
            case '“', '”', '«', '»', '「', '」' -> '"';
            case '—', '–' -> '-';
            case 'أ', 'إ' -> 'ا';
            default ->
                Character.isSpaceChar(c) ? ' ' : Character.isDigit(c) ? (char) ('0' + Character.digit(c, 10)) : c;
        };
    }
}
