package dreamlog.projections.likeness;

import java.util.List;
import java.util.Optional;

/** Decides whether two statements about the same thing disagree. Callers establish the sameness. */
final class ClashRule {
    private ClashRule() {}

    static Optional<Clash> between(Wording a, Wording b) {
        if (!a.sameTense(b) || a.has(WordRole.LIMIT) != b.has(WordRole.LIMIT)) {
            return Optional.empty();
        }
        List<Term> onlyInA = a.missingFrom(b);
        List<Term> onlyInB = b.missingFrom(a);
        if (Disagreement.opposed(a, b)) {
            return negation(a, b, onlyInA, onlyInB);
        }
        if (a.negative != b.negative || a.has(WordRole.MANY) || b.has(WordRole.MANY)) {
            return Optional.empty();
        }
        List<Term> numbersA = replaced(onlyInA, onlyInB, true);
        if (!numbersA.isEmpty()) {
            return Substitution.ofAValue(a.without(Term::number), b.without(Term::number))
                    ? Optional.empty()
                    : clash(Clash.Kind.NUMBER, numbersA, replaced(onlyInB, onlyInA, true));
        }
        if (a.negative) {
            return Optional.empty();
        }
        List<Term> valueA = valueAfterAttribute(a, b);
        List<Term> valueB = valueAfterAttribute(b, a);
        if (!valueA.isEmpty() && !valueB.isEmpty() && lead(a, valueA.get(0)).equals(lead(b, valueB.get(0)))) {
            return clash(Clash.Kind.VALUE, valueA, valueB);
        }
        if (a.has(WordRole.ATTRIBUTE) && onlyNameDiffers(a, onlyInA, b, onlyInB)) {
            return clash(Clash.Kind.VALUE, onlyInA, onlyInB);
        }
        List<Term> singleA = replaced(onlyInA, onlyInB, false);
        // Someone may well like both red and blue.
        boolean describes = a.has(WordRole.ATTRIBUTE)
                || (singleA.size() == 1 && a.content.indexOf(singleA.get(0)) == a.content.size() - 1);
        return !singleA.isEmpty()
                        && ((describes && !a.has(WordRole.TASTE))
                                || singleA.get(0).is(WordRole.TASTE))
                        && onlyInA.size() == 1
                ? clash(Clash.Kind.VALUE, singleA, replaced(onlyInB, onlyInA, false))
                : Optional.empty();
    }

    /** "A studio on Alder Street" and "a studio on Birch Street". */
    private static boolean onlyNameDiffers(Wording a, List<Term> onlyInA, Wording b, List<Term> onlyInB) {
        return !onlyInA.isEmpty()
                && !onlyInB.isEmpty()
                && !Wording.any(onlyInA, term -> !followsAttribute(a, term))
                && !Wording.any(onlyInB, term -> !followsAttribute(b, term))
                && lead(a, onlyInA.get(0)).equals(lead(b, onlyInB.get(0)));
    }

    private static boolean followsAttribute(Wording text, Term name) {
        return name.kind() == Term.Kind.NAME
                && Wording.any(
                        text.content.subList(0, text.content.indexOf(name)), term -> term.is(WordRole.ATTRIBUTE));
    }

    /** A narrower denial leaves room: "no coffee after six" does not deny "drinks coffee". */
    private static Optional<Clash> negation(Wording a, Wording b, List<Term> onlyInA, List<Term> onlyInB) {
        boolean aDenies = !Disagreement.denied(a, b).isEmpty();
        if (Wording.any(aDenies ? onlyInA : onlyInB, Term::negated) || Substitution.ofAValue(a, b)) {
            return Optional.empty();
        }
        List<Term> denied = aDenies ? Disagreement.denied(a, b) : Disagreement.denied(b, a);
        return clash(Clash.Kind.NEGATION, marked(a, denied), marked(b, denied));
    }

    private static List<Term> marked(Wording text, List<Term> denied) {
        return Wording.where(
                text.terms,
                term -> term.is(WordRole.NOT)
                        || Wording.any(denied, word -> word.key().equals(term.key())));
    }

    private static List<Term> replaced(List<Term> own, List<Term> theirs, boolean numbers) {
        return Wording.where(
                own,
                x -> (numbers ? x.number() : x.is(WordRole.SINGLE))
                        && Wording.any(theirs, y -> Substitution.sameGroup(x, y)));
    }

    /** The name after a word such as "lives", unless the other text has all of it. */
    private static List<Term> valueAfterAttribute(Wording text, Wording other) {
        List<Term> content = text.content;
        for (int i = 0; i < content.size(); i++) {
            if (content.get(i).is(WordRole.ATTRIBUTE)
                    && other.has(content.get(i).key())) {
                int end = i + 1;
                while (end < content.size()
                        && content.get(end).clause() == content.get(i).clause()
                        && (content.get(end).kind() == Term.Kind.NAME
                                || content.get(end).kind() == Term.Kind.HAN)) {
                    end++;
                }
                List<Term> value = content.subList(i + 1, end);
                if (Wording.any(value, term -> !other.has(term.key()))) {
                    return value;
                }
            }
        }
        return List.of();
    }

    /** The word before a value, which tells "lives in Leeds" from "lives with Tom". */
    private static String lead(Wording text, Term value) {
        int at = text.terms.indexOf(value) - 1;
        return text.terms.get(at).key();
    }

    private static Optional<Clash> clash(Clash.Kind kind, List<Term> inA, List<Term> inB) {
        return Optional.of(new Clash(kind, Wording.ranges(inA), Wording.ranges(inB)));
    }
}
