package dreamlog.projections.likeness;

import dreamlog.projections.language.Range;
import java.util.Set;

/**
 * One unit of a {@link Wording}.
 *
 * @param key equal for the inflections and listed synonyms of a word, and for equal numbers
 * @param group which list of exclusive words it is on or, for a number, its kind; else empty
 * @param clause the number of its clause in the text
 * @param negated whether a negation of its clause reaches it
 */
record Term(String key, Kind kind, Set<WordRole> roles, String group, Range range, int clause, boolean negated) {
    enum Kind {
        GLUE,
        WORD,
        /** One Han character: about half a word, and the same however a phrase is segmented. */
        HAN,
        /** Capitalised only because it opens a sentence, for all we know. */
        OPENER,
        NAME,
        NUMBER
    }

    boolean is(WordRole role) {
        return roles.contains(role);
    }

    boolean content() {
        return kind != Kind.GLUE;
    }

    boolean number() {
        return kind == Kind.NUMBER;
    }

    /** A name or a number: no rewording replaces it. */
    boolean exact() {
        return kind == Kind.NAME || kind == Kind.NUMBER;
    }

    boolean capitalised() {
        return kind == Kind.NAME || kind == Kind.OPENER;
    }

    /** In half words. */
    int weight() {
        return kind == Kind.HAN ? 1 : 2;
    }
}
