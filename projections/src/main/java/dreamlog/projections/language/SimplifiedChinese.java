package dreamlog.projections.language;

import com.ibm.icu.text.Transliterator;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;

/** Folds Traditional characters one by one, so that offsets stay as they are. */
final class SimplifiedChinese {
    /** Zero until a character is first seen. Threads that race write the same value. */
    private static final char[] FOLDED = new char[0x10000];

    private static final CharsetEncoder SIMPLIFIED = Charset.forName("GB2312").newEncoder();

    private SimplifiedChinese() {}

    static String fold(String text) {
        char[] characters = text.toCharArray();
        for (int i = 0; i < characters.length; i++) {
            char c = characters[i];
            if (Script.of(c) == Script.HAN) {
                if (FOLDED[c] == 0) {
                    FOLDED[c] = lookUp(c);
                }
                characters[i] = FOLDED[c];
            }
        }
        return new String(characters);
    }

    /** ICU's table takes a third of a second to load, and everyday Simplified text never needs it. */
    private static synchronized char lookUp(char c) {
        if (c == '後' || c == '於') {
            return c == '後' ? '后' : '于';
        }
        if (SIMPLIFIED.canEncode(c)) {
            return c;
        }
        String folded = Table.INSTANCE.transliterate(String.valueOf(c));
        return folded.length() == 1 ? folded.charAt(0) : c;
    }

    private static final class Table {
        static final Transliterator INSTANCE = Transliterator.getInstance("Traditional-Simplified");
    }
}
