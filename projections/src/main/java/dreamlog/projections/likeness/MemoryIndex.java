package dreamlog.projections.likeness;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.IntPredicate;

/** The entries of the memory files, ready to be asked about many facts. Thread-safe. */
public final class MemoryIndex {
    private static final double HOLDS_FACT = 0.62;
    private static final double INSIDE_FACT = 0.8;
    private static final double NEAR = 0.3;
    private static final double SAME_TOPIC = 0.6;
    private static final int TWO_WORDS = 4;
    private static final int THREE_WORDS = 6;

    public record Nearest(int entry, double overlap) {}

    /** The clash's {@code inA} is the fact's side. */
    public record Conflict(int entry, Clash clash) {}

    private final List<Wording> entries;
    private final List<List<Wording>> clauses;
    private final Postings postings;

    public MemoryIndex(List<Wording> entries) {
        this.entries = List.copyOf(entries);
        this.clauses = entries.stream().map(Wording::clauses).toList();
        this.postings = new Postings(entries);
    }

    /** The entry that already says what the fact says; of several, the one that holds most of it. */
    public OptionalInt holding(Wording fact) {
        return holding(fact, entry -> true);
    }

    /** Of those that pass a further test. */
    public OptionalInt holding(Wording fact, IntPredicate allowed) {
        int[] shared = sharedWeights(fact);
        int best = -1;
        for (int i = 0; i < shared.length; i++) {
            if ((best < 0 || shared[i] > shared[best]) && holds(i, fact, shared[i]) && allowed.test(i)) {
                best = i;
            }
        }
        return best < 0 ? OptionalInt.empty() : OptionalInt.of(best);
    }

    /** The closest entry. The overlap is the share of the shorter side that the other holds. */
    public Optional<Nearest> nearest(Wording fact) {
        int[] shared = sharedWeights(fact);
        int best = -1;
        double bestOverlap = 0;
        for (int i = 0; i < shared.length; i++) {
            double overlap = shared[i] / (double) Math.max(1, Math.min(fact.weight, entries.get(i).weight));
            boolean near = shared[i] >= THREE_WORDS ? overlap >= NEAR : shared[i] >= TWO_WORDS && overlap >= SAME_TOPIC;
            if (near && (overlap > bestOverlap || (overlap == bestOverlap && shared[i] > shared[best]))) {
                best = i;
                bestOverlap = overlap;
            }
        }
        return best < 0 ? Optional.empty() : Optional.of(new Nearest(best, bestOverlap));
    }

    /** The entries that the fact seems to update, in their order. */
    public List<Conflict> conflicts(Wording fact) {
        int[] shared = sharedWeights(fact);
        List<Conflict> conflicts = new ArrayList<>();
        for (int i = 0; i < shared.length; i++) {
            if (shared[i] > 0 && shared[i] * 3 >= Math.min(fact.weight, entries.get(i).weight)) {
                int entry = i;
                clash(fact, entry).ifPresent(clash -> conflicts.add(new Conflict(entry, clash)));
            }
        }
        return List.copyOf(conflicts);
    }

    private boolean holds(int index, Wording fact, int shared) {
        Wording entry = entries.get(index);
        if (fact.weight == 0) {
            return DuplicateRule.spelling(fact).equals(DuplicateRule.spelling(entry));
        }
        boolean covered =
                shared >= HOLDS_FACT * fact.weight || (shared >= THREE_WORDS && shared >= INSIDE_FACT * entry.weight);
        if (!covered || sharesOnlyTheSubject(fact, entry)) {
            return false;
        }
        List<Term> missing = fact.missingFrom(entry);
        Wording passage = passage(fact, index);
        // An entry may leave out whom it is about, but no other name and no number.
        return !Wording.any(missing, term -> term.exact() || term.is(WordRole.LIMIT))
                && !Substitution.ofAValue(fact, passage)
                && !(fact.weight <= 2 * TWO_WORDS + 2
                        && Wording.any(missing, term -> term.kind() == Term.Kind.WORD)
                        && Substitution.ofAWord(fact, passage))
                && !Disagreement.differs(fact, passage)
                && !(passage.has(WordRole.PAST) && !fact.has(WordRole.PAST))
                && !RoleSwap.between(fact, passage)
                && clash(fact, index).isEmpty();
    }

    /** Beside a short Chinese predicate, the subject's name alone would be most of the fact. */
    private static boolean sharesOnlyTheSubject(Wording fact, Wording entry) {
        return Wording.any(fact.content, term -> !term.capitalised())
                && !Wording.any(fact.content, term -> !term.capitalised() && entry.has(term.key()));
    }

    private Optional<Clash> clash(Wording fact, int index) {
        Wording passage = passage(fact, index);
        return ClashRule.between(fact, passage).filter(clash -> sameTopic(fact, passage, entries.get(index), clash));
    }

    /** Apart from the words that clash, they speak of the same thing and of the same person. */
    private static boolean sameTopic(Wording fact, Wording passage, Wording entry, Clash clash) {
        boolean negation = clash.kind() == Clash.Kind.NEGATION;
        Wording frame = fact.without(term -> term.number()
                || (!negation
                        && clash.inA().stream()
                                .anyMatch(range -> range.start() <= term.range().start()
                                        && term.range().end() <= range.end())));
        Wording theirs = passage.without(term -> term.number()
                || (!negation
                        && clash.inB().stream()
                                .anyMatch(range -> range.start() <= term.range().start()
                                        && term.range().end() <= range.end())));
        List<Term> missing = frame.missingFrom(entry);
        boolean someoneElse = Wording.any(missing, term -> term.is(WordRole.KIN))
                || Wording.any(theirs.missingFrom(frame), term -> term.is(WordRole.KIN))
                || (Wording.any(missing, Term::capitalised)
                        && Wording.any(
                                entry.content.subList(0, 1), term -> term.capitalised() && !fact.has(term.key())));
        boolean replacedWord = Substitution.ofAValue(frame, theirs)
                || (frame.weight <= 2 * THREE_WORDS && Substitution.ofAWord(frame, theirs));
        return !someoneElse
                && !replacedWord
                && frame.sharedWeight(passage) > 0
                && (frame.shareIn(entry) >= SAME_TOPIC
                        || (theirs.weight >= TWO_WORDS && theirs.shareIn(frame) >= INSIDE_FACT));
    }

    /** The clauses of an entry that bear on the fact: the best one, and any that add to it. */
    private Wording passage(Wording fact, int index) {
        List<Wording> parts = clauses.get(index);
        if (parts.size() <= 1) {
            return entries.get(index);
        }
        Wording best = parts.get(0);
        for (Wording part : parts) {
            best = part.sharedWeight(fact) > best.sharedWeight(fact) ? part : best;
        }
        List<Term> rest =
                Wording.where(fact.missingFrom(best), term -> !term.capitalised() || term.kind() == Term.Kind.NAME);
        List<Integer> kept = new ArrayList<>(List.of(best.terms.get(0).clause()));
        for (Wording part : parts) {
            // A number alone is no link: the entry may give it for something else.
            if (Wording.any(rest, term -> part.has(term.key()) && (!term.number() || part.content.size() <= 2))) {
                kept.add(part.terms.get(0).clause());
            }
        }
        // A clause without a subject of its own is about the one named before it.
        boolean borrowsSubject = !Wording.any(best.content, term -> term.kind() == Term.Kind.OPENER);
        return entries.get(index)
                .without(term -> !kept.contains(term.clause())
                        && !(borrowsSubject && term.kind() == Term.Kind.OPENER && fact.has(term.key())));
    }

    private int[] sharedWeights(Wording fact) {
        int[] shared = new int[entries.size()];
        for (Term term : fact.content) {
            for (int entry : postings.of(term)) {
                shared[entry] += term.weight();
            }
        }
        return shared;
    }

    /**
     * Whether a claim says all that a fact does, of the same person. Shared words are not enough: "takes the bus to work" has most of
     * "works at a bakery". Only whom it is about may be left out.
     */
    public static boolean states(Wording claim, Wording fact) {
        Term subject = fact.content.isEmpty() ? null : fact.content.get(0);
        return new MemoryIndex(List.of(claim)).holding(fact).isPresent()
                && fact.missingFrom(claim).stream()
                        .allMatch(term -> term.kind() == Term.Kind.OPENER && term.equals(subject))
                && !Wording.any(claim.missingFrom(fact), term -> term.is(WordRole.KIN));
    }
}
