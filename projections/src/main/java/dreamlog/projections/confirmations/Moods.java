package dreamlog.projections.confirmations;

import dreamlog.projections.language.Token;
import dreamlog.projections.language.WordClass;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decides of each clause whether it states something, and if not, what it does in its place. */
final class Moods {
    private static final long SPEAKS_OF_SELF = WordClass.maskOf(WordClass.I, WordClass.WE);
    private static final long FILLERS =
            WordClass.maskOf(WordClass.CONJUNCTION, WordClass.AND, WordClass.THANKS, WordClass.YES, WordClass.FILLER);

    private Moods() {}

    /** For each clause, why it is no statement; null for a statement. */
    static @Nullable Reason[] of(List<Token> tokens, List<Clause> clauses, BitSet pasted) {
        @Nullable Reason[] moods = new Reason[clauses.size()];
        for (int i = 0; i < moods.length; i++) {
            Clause clause = clauses.get(i);
            Reason before = i > 0 && clauses.get(i - 1).sentence() == clause.sentence() ? moods[i - 1] : null;
            Reason mood = pasted.get(tokens.get(clause.end() - 1).range().start())
                            && pasted.get(tokens.get((clause.first() + clause.end()) / 2)
                                    .range()
                                    .start())
                    ? Reason.PASTED
                    : own(tokens, clause);
            moods[i] = mood == null
                            && carriesOver(before, clause)
                            && (before == Reason.HEARSAY || clauses.get(i - 1).has(WordClass.WISH))
                    ? before
                    : mood;
            // A tag turns the statement before it into a question: "…, right?"
            if (clause.asked()
                    && clause.size() <= 2
                    && i > 0
                    && before == null
                    && clauses.get(i - 1).sentence() == clause.sentence()
                    && !clauses.get(i - 1).hasAny(SPEAKS_OF_SELF)) {
                moods[i - 1] = Reason.ASKED;
            }
        }
        return moods;
    }

    private static boolean carriesOver(@Nullable Reason before, Clause clause) {
        return before == Reason.HEARSAY
                || (before == Reason.WISHED
                        && !clause.hasAny(SPEAKS_OF_SELF)
                        && !clause.has(WordClass.CONJUNCTION)
                        && !clause.has(WordClass.STILL));
    }

    static Token opener(List<Token> tokens, Clause clause) {
        int start = clause.first();
        while (start + 1 < clause.end() && tokens.get(start).isAny(FILLERS)) {
            start++;
        }
        return tokens.get(start);
    }

    private static @Nullable Reason own(List<Token> tokens, Clause clause) {
        Token opener = opener(tokens, clause);
        if (clause.has(WordClass.HEARSAY)) {
            return Reason.HEARSAY;
        }
        if (clause.has(WordClass.WISH)) {
            return Reason.WISHED;
        }
        if (clause.asked()
                || clause.has(WordClass.QUESTION)
                || opener.is(WordClass.QUESTION_OPENER)
                || tokens.get(clause.end() - 1).is(WordClass.QUESTION_CLOSER)) {
            return Reason.ASKED;
        }
        return opener.is(WordClass.REQUEST) ? Reason.REQUESTED : null;
    }
}
