package dreamlog.projections.likeness;

/** Reads Chinese numerals that the segmenter has cut apart or taken for a word, such as 五千元. */
final class HanNumerals {
    private static final String DIGITS = "零一二三四五六七八九";
    private static final String POWERS = "十百千万";
    private static final int LONGEST = 12;

    private HanNumerals() {}

    static boolean isAt(CharSequence text, int at) {
        return at >= 0 && at < text.length() && (digit(text.charAt(at)) >= 0 || POWERS.indexOf(text.charAt(at)) >= 0);
    }

    static int end(CharSequence text, int start) {
        int end = start;
        while (isAt(text, end) && end - start < LONGEST) {
            end++;
        }
        return end;
    }

    static long value(String numeral) {
        long total = 0;
        long digits = 0;
        long lastPower = 10;
        for (int i = 0; i < numeral.length(); i++) {
            char c = numeral.charAt(i);
            if (digit(c) >= 0) {
                digits = digits * 10 + digit(c);
                lastPower = c == '零' ? 10 : lastPower;
            } else {
                lastPower = Math.round(Math.pow(10, POWERS.indexOf(c) + 1));
                total = c == '万' ? Math.max(1, total + digits) * lastPower : total + Math.max(1, digits) * lastPower;
                digits = 0;
            }
        }
        // Speech drops the last power: 三千六 is 3600.
        return total + digits * lastPower / 10;
    }

    private static int digit(char c) {
        return c == '两' ? 2 : DIGITS.indexOf(c);
    }
}
