package dreamlog.projections.forgetting;

import dreamlog.projections.language.Analyzer;
import dreamlog.projections.language.Token;
import dreamlog.projections.language.WordClass;
import dreamlog.projections.language.WordFrequency;
import java.util.Arrays;

/**
 * A word to look for, whole, in any inflection.
 *
 * @param beginning what all its inflections start with
 * @param inside whether it is so long and rare that it also counts inside another word, as in a tag or a compound
 */
record Sought(String spelling, String key, String beginning, boolean capitalised, boolean inside) {
    private static final int LONG_WORD = 7;

    static Sought of(Token token, String language) {
        String spelling = Spelling.bare(token.folded()).replaceFirst("'s$", "");
        String key = Passage.keyOf(token);
        int shared = Arrays.mismatch(spelling.toCharArray(), key.toCharArray());
        int length = shared < 0 ? key.length() : shared;
        // Traditional and Simplified forms share no letters.
        String beginning = token.isUnspaced() ? "" : spelling.substring(0, length > 3 ? length - 1 : length);
        boolean rare = token.isContent() && WordFrequency.of(language).zipf(token.folded()) == 0;
        return new Sought(
                spelling, key, beginning, token.is(WordClass.CAPITALISED), rare && spelling.length() >= LONG_WORD);
    }

    /** Cheap, and true of every passage that holds it. */
    boolean mayBeIn(Passage passage) {
        return (beginning.isEmpty() && !key.startsWith("#") && key.charAt(0) >= 0xE00)
                ? Analyzer.mayBeUnspaced(passage.text())
                : passage.bare().contains(beginning);
    }

    boolean isIn(Passage passage) {
        return mayBeIn(passage)
                && ((inside ? passage.bare().contains(spelling) : spelling.length() > 1 && passage.holdsWhole(spelling))
                        || passage.tokens().stream()
                                .anyMatch(token -> Passage.keyOf(token).equals(key) && !anotherName(token, passage)));
    }

    /** English names take no ending but an s, so Anne is not Ann. */
    private boolean anotherName(Token token, Passage passage) {
        return capitalised
                && token.quantity() == null
                && token.is(WordClass.CAPITALISED)
                && spelling.charAt(0) < 0x80
                && passage.language().equals("en")
                && !Spelling.bare(token.folded()).replaceFirst("'?s$", "").equals(spelling.replaceFirst("s$", ""));
    }
}
