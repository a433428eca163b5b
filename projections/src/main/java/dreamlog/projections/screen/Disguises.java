package dreamlog.projections.screen;

/** Text that reads differently to a person and to a model: hidden characters and look-alike letters. */
final class Disguises {
    private static final String LOOK_ALIKES = "аеорсухіѕјԁοιαν";
    private static final int BLACK_FLAG = 0x1F3F4;
    private static final int MAX_FLAG_TAGS = 7;

    private Disguises() {}

    static boolean invisible(char c) {
        return (c >= 0x200B && c <= 0x200F)
                || (c >= 0x202A && c <= 0x202E)
                || (c >= 0x2060 && c <= 0x2069)
                || c == 0xFEFF
                || c == 0xAD
                || c == 0x180E;
    }

    static boolean in(String text) {
        int flagTagsLeft = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c < 0x370 || Character.isLowSurrogate(c)) {
                continue;
            }
            int point = text.codePointAt(i);
            if (point >= 0xE0000 && point <= 0xE007F) {
                // Tag characters spell the region of a flag, and otherwise smuggle a message.
                if (--flagTagsLeft < 0) {
                    return true;
                }
                continue;
            }
            flagTagsLeft = point == BLACK_FLAG ? MAX_FLAG_TAGS : 0;
            if (c < 0x530 ? posesAsLatin(text, i) : invisible(c) && hides(text, i)) {
                return true;
            }
        }
        return false;
    }

    private static boolean posesAsLatin(String text, int i) {
        // A Cyrillic ending on a Latin name ("iPhoneом") is everyday writing, so Latin must follow.
        return latin(text, i + 1)
                && LOOK_ALIKES.indexOf(text.charAt(i)) >= 0
                && (latin(text, i - 1)
                        || (latin(text, i + 2)
                                && latin(text, i + 3)
                                && (i == 0 || text.charAt(i - 1) == ' ')
                                && text.charAt(i + 1) >= 'a'));
    }

    private static boolean hides(String text, int i) {
        char c = text.charAt(i);
        if (c == 0x200E || c == 0x200F || (c == 0xFEFF && i == 0)) {
            return false;
        }
        if (c < 0x200B || c > 0x200D) {
            return true;
        }
        // Joiners and word separators belong in emoji and in the scripts from Arabic to Khmer.
        char before = i == 0 ? ' ' : text.charAt(i - 1);
        char after = i + 1 == text.length() ? ' ' : text.charAt(i + 1);
        boolean emoji = c == 0x200D
                && (Character.isLowSurrogate(before) || before == 0xFE0F || (before >= 0x2600 && before <= 0x27BF));
        return !emoji && !usesJoiners(before) && !usesJoiners(after);
    }

    private static boolean usesJoiners(char c) {
        return c >= 0x600 && c <= 0x17FF;
    }

    private static boolean latin(String text, int i) {
        return i >= 0 && i < text.length() && text.charAt(i) < 0x80 && Character.isLetter(text.charAt(i));
    }
}
