package dreamlog.projections.likeness;

import java.util.List;

/** Whether two texts disagree about something that both speak of. */
final class Disagreement {
    private Disagreement() {}

    static boolean opposed(Wording a, Wording b) {
        return !denied(a, b).isEmpty() || !denied(b, a).isEmpty();
    }

    /** Weaker than {@link #opposed}: one text negates a shared word and the other negates nothing. */
    static boolean differs(Wording a, Wording b) {
        return opposed(a, b) || (a.negative != b.negative && (negatesShared(a, b) || negatesShared(b, a)));
    }

    private static boolean negatesShared(Wording text, Wording other) {
        return Wording.any(text.content, term -> term.negated() && other.has(term.key()));
    }

    /**
     * The words that one negation of {@code denier} reaches and that the other text asserts. One
     * negated word in common is agreement: "eats no meat" and "does not eat meat".
     */
    static List<Term> denied(Wording denier, Wording other) {
        if (!denier.negative) {
            return List.of();
        }
        for (Wording clause : denier.clauses()) {
            List<Term> reached = Wording.where(clause.terms, term -> term.content() && term.negated());
            List<Term> shared = Wording.where(reached, term -> other.has(term.key()));
            if (shared.size() * 2 > reached.size()
                    && !Wording.any(shared, term -> says(other, term, true))
                    && Wording.any(shared, term -> !says(denier, term, false))) {
                return shared;
            }
        }
        return List.of();
    }

    private static boolean says(Wording text, Term word, boolean negated) {
        return Wording.any(
                text.terms, term -> term.negated() == negated && term.key().equals(word.key()));
    }
}
