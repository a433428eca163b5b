package dreamlog.projections.likeness;

import java.util.List;
import java.util.Optional;

/** Finds rewordings, and refuses swapped roles and another tense, number, name or polarity. */
public final class DuplicateRule {
    private static final int TWIN_TERMS = 4;
    /** Two words, or three Han characters. */
    private static final int MIN_SHARED_WEIGHT = 3;
    /** A text this many times longer than another says something else as well. */
    private static final int MAX_GROWTH = 2;

    private DuplicateRule() {}

    public static Optional<Duplicate> compare(Wording a, Wording b, double minContainment) {
        double containment = Math.max(inside(a, b), inside(b, a));
        boolean sameText = spelling(a).equals(spelling(b));
        boolean pair = sameText || (containment > 0 && containment >= minContainment && agree(a, b));
        if (!pair) {
            return Optional.empty();
        }
        List<Term> onlyInA = a.missingFrom(b);
        List<Term> onlyInB = b.missingFrom(a);
        boolean twins = sameText
                || (onlyInA.isEmpty() && onlyInB.isEmpty() && Math.min(a.terms.size(), b.terms.size()) >= TWIN_TERMS);
        int richer = Integer.compare(
                Wording.where(onlyInB, Term::exact).size(),
                Wording.where(onlyInA, Term::exact).size());
        if (richer == 0) {
            richer = Integer.compare(b.weight, a.weight);
        }
        if (richer == 0) {
            richer = Integer.compare(b.terms.size(), a.terms.size());
        }
        return Optional.of(new Duplicate(
                sameText ? 1 : containment, twins, richer, Wording.ranges(onlyInA), Wording.ranges(onlyInB)));
    }

    /** The text without its case and spacing. */
    static String spelling(Wording wording) {
        String text = wording.text();
        StringBuilder spelling = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            if (!Character.isWhitespace(text.charAt(i))) {
                spelling.append(Character.toLowerCase(text.charAt(i)));
            }
        }
        return spelling.toString();
    }

    /**
     * The containment of the shorter text in the longer, or 0 if it has a name or number of its
     * own. {@link DuplicateSearch} relies on no other pair passing.
     */
    static double inside(Wording shorter, Wording longer) {
        if (shorter.weight > longer.weight || longer.weight >= shorter.weight * MAX_GROWTH) {
            return 0;
        }
        int shared = 0;
        for (Term term : shorter.content) {
            if (longer.has(term.key())) {
                shared += term.weight();
            } else if (term.exact()) {
                return 0;
            }
        }
        return shared < MIN_SHARED_WEIGHT ? 0 : shared / (double) shorter.weight;
    }

    private static boolean agree(Wording a, Wording b) {
        return a.negative == b.negative
                && a.sameTense(b)
                && !shiftsMeaning(a, b)
                && !shiftsMeaning(b, a)
                && !Substitution.ofAValue(a, b)
                && !Substitution.ofAWord(a, b)
                && !Disagreement.opposed(a, b)
                && !RoleSwap.between(a, b)
                && !RoleSwap.between(b, a);
    }

    private static boolean shiftsMeaning(Wording text, Wording other) {
        return Wording.any(
                text.missingFrom(other),
                term -> term.is(WordRole.LIMIT) || (term.is(WordRole.KIN) && takesOver(text, term)));
    }

    /** "Noor's sister rents" is about someone else; "Noor's sister Lena rents" may be about Lena. */
    private static boolean takesOver(Wording text, Term kin) {
        int at = text.content.indexOf(kin);
        boolean named = at + 1 < text.content.size() && text.content.get(at + 1).kind() == Term.Kind.NAME && at > 0;
        return at <= (text.content.get(0).kind() == Term.Kind.HAN ? 3 : 1) && !named;
    }
}
