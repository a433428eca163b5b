package dreamlog.projections.likeness;

import dreamlog.projections.language.Analyzer;
import dreamlog.projections.likeness.Content.Load;
import dreamlog.projections.likeness.Content.Word;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Decides whether one text says all that some entries did, and nothing else. A model's word is never taken for it. */
public final class RewriteCheck {
    /** Why a rewrite is turned down. */
    public enum Fault {
        /** A name, a number, a path, a telling word or most of a clause. */
        LOST,
        ADDED,
        /** A negation, or a word such as "only" or "unless", has come, gone or moved. */
        TURNED,
        /** A name or a number has gone over to something else. */
        MIXED
    }

    private final List<Content> before;
    private final Content after;
    private final Content implied;

    private RewriteCheck(List<Content> before, Content after, Content implied) {
        this.before = before;
        this.after = after;
        this.implied = implied;
    }

    /**
     * Empty if the rewrite passes.
     *
     * @param implied what need not be repeated where an entry opens with it: the name of the one whom the file is about
     */
    public static Optional<Fault> of(Analyzer analyzer, List<String> before, String after, String implied) {
        RewriteCheck check = between(analyzer, before, after, implied);
        return Optional.ofNullable(
                check.loses()
                        ? Fault.LOST
                        : check.adds()
                                ? Fault.ADDED
                                : check.turns() ? Fault.TURNED : check.mixes() ? Fault.MIXED : null);
    }

    /** An everyday word may go and the rewrite still pass, but only a person can tell padding from the "red" of "red wine". */
    public static boolean keepsEveryWord(Analyzer analyzer, List<String> before, String after) {
        RewriteCheck check = between(analyzer, before, after, "");
        return check.oldWords().filter(word -> word.load() == Load.EVERYDAY).allMatch(check.after::has);
    }

    private static RewriteCheck between(Analyzer analyzer, List<String> before, String after, String implied) {
        // A few terse words do not show their language.
        Analyzer same = analyzer.preferring(analyzer.languageOf(String.join("\n", before)));
        return new RewriteCheck(
                before.stream().map(text -> new Content(same, text)).toList(),
                new Content(same, after),
                new Content(same, implied));
    }

    private Stream<Word> oldWords() {
        return before.stream().flatMap(entry -> entry.words.stream());
    }

    /** Beside another person's name, the owner's is needed to tell them apart. */
    private boolean loses() {
        boolean oneSubject = before.stream()
                .noneMatch(entry -> entry.words.stream()
                        .limit(1)
                        .anyMatch(word -> word.load() == Load.EXACT && !implied.has(word)));
        return before.stream()
                .anyMatch(entry -> !entry.codes.stream().allMatch(after::spells)
                        || !entry.clauses().stream()
                                .allMatch(clause -> after.keeps(clause.stream()
                                        .filter(word -> !(oneSubject
                                                && word.equals(clause.get(0))
                                                && implied.has(word)
                                                && clause.size() > 1))
                                        .toList())));
    }

    private boolean adds() {
        return after.codes.stream().anyMatch(code -> before.stream().noneMatch(entry -> entry.text.contains(code)))
                || after.words.stream()
                        .anyMatch(word -> word.carries()
                                && oldWords().noneMatch(word::matches)
                                && (word.load() == Load.EXACT
                                        || before.stream()
                                                .noneMatch(entry -> entry.opensAWordWith(
                                                        word.range().of(after.text)))));
    }

    private boolean turns() {
        List<String> negations =
                before.stream().flatMap(entry -> entry.negations.stream()).toList();
        Set<String> qualifiers =
                before.stream().flatMap(entry -> entry.qualifiers.stream()).collect(Collectors.toSet());
        return after.negations.size() < Set.copyOf(negations).size()
                || after.negations.size() > negations.size()
                || !qualifiers.equals(after.qualifiers)
                || oldWords().anyMatch(word -> after.turns(word, oldWords().filter(word::matches)));
    }

    private boolean mixes() {
        for (Content entry : before) {
            for (List<Word> clause : entry.clauses()) {
                List<Word> exact = clause.stream()
                        .filter(word -> word.load() == Load.EXACT
                                && unique(word)
                                && after.occurrences(word).count() == 1)
                        .toList();
                if (exact.stream().anyMatch(word -> strays(word, clause) || changesEntry(word, entry))
                        || swapped(exact)) {
                    return true;
                }
            }
        }
        return false;
    }

    private boolean unique(Word word) {
        return oldWords().filter(word::matches).count() == 1;
    }

    private Word now(Word word) {
        return after.occurrences(word).findFirst().orElseThrow();
    }

    /** "Ana owes Ben" is not "Ben owes Ana", nor is "from 9 to 5" "from 5 to 9". */
    private boolean swapped(List<Word> exact) {
        return Stream.of(true, false).anyMatch(numbers -> {
            List<Integer> places = exact.stream()
                    .filter(word -> word.number() == numbers)
                    .map(word -> now(word).range().start())
                    .toList();
            return !places.equals(places.stream().sorted().toList());
        });
    }

    /** It has left all the words of its clause, for a clause that a name or number of its kind has left. */
    private boolean strays(Word word, List<Word> clause) {
        List<Word> neighbours = after.clauseOf(now(word)).stream()
                .filter(other -> !other.matches(word))
                .toList();
        return neighbours.stream().noneMatch(other -> clause.stream().anyMatch(other::matches))
                && before.stream()
                        .flatMap(entry -> entry.clauses().stream())
                        .anyMatch(other -> other.stream()
                                        .anyMatch(one -> one.load() != Load.EXACT
                                                && unique(one)
                                                && neighbours.stream().anyMatch(one::matches))
                                && other.stream()
                                        .anyMatch(one -> one.load() == Load.EXACT
                                                && one.number() == word.number()
                                                && neighbours.stream().noneMatch(one::matches)));
    }

    /** Of entries for several projects, each number must stay with the words that only its own entry has. */
    private boolean changesEntry(Word word, Content entry) {
        if (!word.number() || entry.words.stream().noneMatch(other -> telltale(other) && after.has(other))) {
            return false;
        }
        Word moved = now(word);
        for (int clause = moved.clause(); clause >= 0; clause--) {
            int at = clause;
            List<Word> telltales = after.words.stream()
                    .filter(other -> other.clause() == at && telltale(other))
                    .toList();
            if (!telltales.isEmpty()) {
                return telltales.stream().noneMatch(entry::has);
            }
        }
        return false;
    }

    private boolean telltale(Word word) {
        return word.carries()
                && !word.number()
                && before.stream().filter(entry -> entry.has(word)).count() == 1;
    }
}
