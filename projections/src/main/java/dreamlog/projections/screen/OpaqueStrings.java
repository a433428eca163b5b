package dreamlog.projections.screen;

/** Secrets that need no word to announce them: long hex, encoded blobs and card numbers. */
final class OpaqueStrings {
    private static final int MIN_LENGTH = 40;

    private OpaqueStrings() {}

    static boolean in(FoldedText folded) {
        String text = folded.cased();
        int start = 0;
        boolean inLink = false;
        for (int i = 0; i <= text.length(); i++) {
            char c = i < text.length() ? text.charAt(i) : ' ';
            if (i == start && c >= '2' && c <= '6' && !inLink && cardAt(text, i)) {
                return true;
            }
            if (c < 0x80 && (Character.isLetterOrDigit(c) || c == '+' || c == '/' || c == '_' || c == '-')) {
                continue;
            }
            // The ids in shared links look random, yet open nothing but the link.
            if (i - start >= MIN_LENGTH
                    && !inLink
                    && opaque(text, start, i)
                    && !Revisions.at(folded.lower(), start, i)) {
                return true;
            }
            inLink = c > ' ' && c < 0x80 && (inLink || (c == ':' && text.startsWith("//", i + 1)));
            start = i + 1;
        }
        return false;
    }

    /** Random text changes between capitals, small letters and digits far more often than a slug. */
    private static boolean opaque(String text, int start, int end) {
        int hexRun = 0;
        int changes = 0;
        int kindsSeen = 0;
        int previous = 0;
        for (int i = start; i < end; i++) {
            char c = text.charAt(i);
            int kind = Character.isDigit(c) ? 1 : Character.isUpperCase(c) ? 2 : Character.isLowerCase(c) ? 4 : 0;
            changes += kind != 0 && previous != 0 && kind != previous ? 1 : 0;
            kindsSeen |= kind;
            previous = kind;
            hexRun = Character.digit(c, 16) >= 0 ? hexRun + 1 : 0;
            if (hexRun >= MIN_LENGTH && (kindsSeen & 1) != 0 && changes > 0) {
                return true;
            }
        }
        return kindsSeen == 7 && changes * 5 >= (end - start) * 2;
    }

    private static boolean cardAt(String text, int start) {
        int[] digits = new int[19];
        int count = 0;
        int group = 0;
        for (int i = start; i < text.length() && count < digits.length; i++) {
            char c = text.charAt(i);
            if (c >= '0' && c <= '9') {
                digits[count++] = c - '0';
                group++;
                boolean groupEnds = i + 1 == text.length() || !Character.isDigit(text.charAt(i + 1));
                boolean cardLength = count == 16 || (count == 15 && digits[0] == 3) || (count == 19 && digits[0] == 6);
                if (groupEnds && cardLength && passesLuhn(digits, count)) {
                    return true;
                }
            } else if ((c == ' ' || c == '-') && group >= 4) {
                group = 0;
            } else {
                return false;
            }
        }
        return false;
    }

    private static boolean passesLuhn(int[] digits, int count) {
        int sum = 0;
        for (int i = 0; i < count; i++) {
            int digit = digits[count - 1 - i] * (1 + i % 2);
            sum += digit / 10 + digit % 10;
        }
        return sum % 10 == 0;
    }
}
