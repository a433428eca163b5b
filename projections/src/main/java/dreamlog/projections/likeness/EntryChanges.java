package dreamlog.projections.likeness;

import java.util.List;
import java.util.OptionalInt;

/** What became of a memory entry between two snapshots of its file. */
public final class EntryChanges {
    private static final double KEPT = 0.6;
    private static final double REWRITTEN = 0.7;
    private static final int FOUR_WORDS = 8;

    private EntryChanges() {}

    /**
     * Whether a vanished entry lives on, reworded, merged or split, in the entries that are new.
     *
     * @param otherOld the other old entries, so that a similar sibling cannot stand in for it
     */
    public static boolean survives(Wording old, List<Wording> addedOrChanged, List<Wording> otherOld) {
        List<Wording> heirs = addedOrChanged.stream()
                .filter(entry -> old.sharedWeight(entry) > 0)
                .toList();
        List<Term> unique = Wording.where(old.content, term -> !inAny(otherOld, term));
        return !heirs.isEmpty()
                && mostlyIn(old.content, heirs)
                && mostlyIn(unique, heirs)
                && !Wording.any(old.content, term -> term.number() && !numbersAList(old, term) && !inAny(heirs, term))
                && old.clauses().stream().noneMatch(clause -> reversed(clause, heirs))
                && heirs.stream().noneMatch(heir -> amountsSwapped(old, heir));
    }

    /** The new entry that is the old one rewritten. Numbers are ignored: refreshing one is the usual edit. */
    public static OptionalInt successor(Wording old, List<Wording> added) {
        Wording words = old.without(Term::number);
        int best = -1;
        int bestShared = 0;
        for (int i = 0; i < added.size(); i++) {
            Wording candidate = added.get(i).without(Term::number);
            int shared = words.sharedWeight(candidate);
            boolean enough = shared >= FOUR_WORDS || (shared == words.weight && shared == candidate.weight);
            if (enough && shared >= REWRITTEN * Math.min(words.weight, candidate.weight) && shared > bestShared) {
                best = i;
                bestShared = shared;
            }
        }
        return best < 0 ? OptionalInt.empty() : OptionalInt.of(best);
    }

    /** Whether one entry has the probe verbatim, or says it in one place with its names and numbers. */
    public static boolean covers(Wording probe, List<Wording> entries) {
        String phrase = DuplicateRule.spelling(probe);
        for (Wording entry : entries) {
            // The second test keeps "room 21" from being found in "room 214".
            if (DuplicateRule.spelling(entry).contains(phrase)
                    && !Wording.any(probe.missingFrom(entry), Term::number)) {
                return true;
            }
            if (probe.shareIn(entry) >= REWRITTEN
                    && !Wording.any(probe.missingFrom(entry), Term::exact)
                    && probe.clauses().stream()
                            .allMatch(part -> part.weight == 0
                                    || entry.clauses().stream()
                                            .anyMatch(clause -> part.shareIn(clause) >= KEPT
                                                    && !Disagreement.opposed(part, clause)))) {
                return true;
            }
        }
        return false;
    }

    /** The "2." that opens a line of a list is no amount. */
    private static boolean numbersAList(Wording entry, Term number) {
        String text = entry.text();
        int start = number.range().start();
        return (start == 0 || text.charAt(start - 1) == '\n')
                && (text.startsWith(". ", number.range().end())
                        || text.startsWith(") ", number.range().end()));
    }

    private static boolean reversed(Wording clause, List<Wording> heirs) {
        List<Wording> restated = heirs.stream()
                .flatMap(heir -> heir.clauses().stream())
                .filter(part -> clause.shareIn(part) >= REWRITTEN)
                .toList();
        return !restated.isEmpty() && restated.stream().allMatch(part -> Disagreement.opposed(clause, part));
    }

    /** The words kept their order while the numbers between them did not. */
    private static boolean amountsSwapped(Wording old, Wording heir) {
        List<Term> before = Wording.where(old.content, term -> heir.has(term.key()));
        List<Term> after = Wording.where(heir.content, term -> old.has(term.key()));
        boolean moved = false;
        for (int i = 0; i < Math.min(before.size(), after.size()); i++) {
            if (!before.get(i).key().equals(after.get(i).key())) {
                if (!before.get(i).number()
                        || inOneDate(before, i)
                        || inOneDate(after, i)
                        || !Substitution.sameGroup(before.get(i), after.get(i))) {
                    return false;
                }
                moved = true;
            }
        }
        return moved;
    }

    /** A reformatted date puts its day and year in another order. */
    private static boolean inOneDate(List<Term> terms, int at) {
        return Wording.where(terms, term -> term.range().equals(terms.get(at).range()))
                        .size()
                > 1;
    }

    private static boolean mostlyIn(List<Term> terms, List<Wording> entries) {
        return Wording.where(terms, term -> inAny(entries, term)).size() >= KEPT * terms.size();
    }

    private static boolean inAny(List<Wording> entries, Term term) {
        return entries.stream().anyMatch(entry -> entry.has(term.key()));
    }
}
