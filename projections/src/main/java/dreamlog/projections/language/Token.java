package dreamlog.projections.language;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A word, set phrase or number of a text.
 *
 * @param folded in lower case and Simplified Chinese, with compatibility forms replaced
 * @param classes the bits of its {@link WordClass}es
 */
public record Token(
        Range range,
        String folded,
        String stem,
        long classes,
        List<Meaning> meanings,
        @Nullable Quantity quantity) {
    public boolean is(WordClass wordClass) {
        return (classes & wordClass.bit()) != 0;
    }

    public boolean isAny(long mask) {
        return (classes & mask) != 0;
    }

    /** Whether it is a word with a meaning of its own: no function word and no quantity. */
    public boolean isContent() {
        return quantity == null && (classes & WordClass.FUNCTION_WORDS) == 0;
    }

    /** Whether it is written in a script that has no spaces between words. */
    public boolean isUnspaced() {
        return folded.charAt(0) >= 0xE00 && Script.of(folded.codePointAt(0)).isUnspaced();
    }

    public boolean isLatin() {
        return Script.of(folded.codePointAt(0)) == Script.LATIN;
    }

    Token with(long moreClasses) {
        return new Token(range, folded, stem, classes | moreClasses, meanings, quantity);
    }

    Token with(List<Meaning> moreMeanings) {
        List<Meaning> all = new ArrayList<>(meanings);
        all.addAll(moreMeanings);
        return new Token(range, folded, stem, classes, all, quantity);
    }
}
