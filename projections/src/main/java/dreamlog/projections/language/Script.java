package dreamlog.projections.language;

/** The writing system of a character, by fixed code point ranges so that JDKs agree. */
enum Script {
    NONE,
    DIGIT,
    LATIN,
    CYRILLIC,
    HANGUL,
    HAN,
    KANA,
    THAI,
    OTHER;

    static Script of(int c) {
        if (c < 0x80) {
            int lower = c | 0x20;
            return lower >= 'a' && lower <= 'z' ? LATIN : c >= '0' && c <= '9' ? DIGIT : NONE;
        }
        if (c < 0x370) {
            return c < 0xC0 || c == 0xD7 || c == 0xF7 || (c >= 0x2B0 && c < 0x300) ? NONE : LATIN;
        }
        if (c >= 0x400 && c < 0x530) {
            return CYRILLIC;
        }
        if ((c >= 0x3400 && c < 0xA000) || (c >= 0x20000 && c < 0x323B0) || c == 0x3005 || c == 0x3007) {
            return HAN;
        }
        if ((c > 0x3040 && c < 0x3100 && c != 0x30FB) || (c >= 0xFF66 && c < 0xFFA0)) {
            return KANA;
        }
        if ((c >= 0xAC00 && c < 0xD7A4) || (c >= 0x1100 && c < 0x1200) || (c > 0x3130 && c < 0x318F)) {
            return HANGUL;
        }
        if ((c > 0xE00 && c < 0xF00) || (c >= 0x1000 && c < 0x10A0) || (c >= 0x1780 && c < 0x1800)) {
            return THAI;
        }
        if ((c >= 0x1E00 && c < 0x1F00) || (c >= 0xFF21 && c <= 0xFF3A) || (c >= 0xFF41 && c <= 0xFF5A)) {
            return LATIN;
        }
        if (c >= 0xFF10 && c <= 0xFF19) {
            return DIGIT;
        }
        return c < 0x2000 && com.ibm.icu.lang.UCharacter.isUAlphabetic(c) ? OTHER : NONE;
    }

    boolean isUnspaced() {
        return this == HAN || this == KANA || this == THAI;
    }

    /** Japanese mixes two scripts within a word. */
    boolean continuesWith(Script next) {
        return this == next || (this == HAN && next == KANA) || (this == KANA && next == HAN);
    }
}
