package dreamlog.projections.likeness;

import java.util.List;

/** Whether one text has put something else where the other has a word, a name or a number. */
final class Substitution {
    private Substitution() {}

    /** Each side has a word of its own, and the two have a neighbour in common. */
    static boolean ofAWord(Wording a, Wording b) {
        List<Term> onlyInB = b.missingFrom(a);
        return Wording.any(a.missingFrom(b), x -> Wording.any(onlyInB, y -> sameGroup(x, y) || sameSlot(a, x, b, y)));
    }

    /** Each side has a name of its own, or a number or exclusive word of the same kind. */
    static boolean ofAValue(Wording a, Wording b) {
        List<Term> onlyInB = b.missingFrom(a);
        return Wording.any(
                a.missingFrom(b),
                x -> Wording.any(
                        onlyInB,
                        y -> sameGroup(x, y)
                                || (x.capitalised() && y.capitalised())
                                || (x.kind() == Term.Kind.HAN && y.kind() == Term.Kind.HAN && sameSlot(a, x, b, y))));
    }

    static boolean sameGroup(Term x, Term y) {
        return !x.group().isEmpty() && x.group().equals(y.group());
    }

    private static boolean sameSlot(Wording a, Term x, Wording b, Term y) {
        return neighbour(a, x, -1).equals(neighbour(b, y, -1))
                || neighbour(a, x, 1).equals(neighbour(b, y, 1));
    }

    private static String neighbour(Wording text, Term term, int step) {
        int at = text.content.indexOf(term) + step;
        return at < 0 || at == text.content.size() ? "" : text.content.get(at).key();
    }
}
