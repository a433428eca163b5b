package dreamlog.projections.confirmations;

import dreamlog.projections.language.Token;
import dreamlog.projections.language.WordClass;
import java.util.BitSet;
import java.util.List;

/** Which tokens of a text stand under a negation, and which under a word that ends a state. */
final class Polarity {
    private static final int NEGATION_REACH = 3;
    private static final int ENDING_REACH = 7;
    private static final long NEGATES_BACKWARDS = WordClass.maskOf(WordClass.NEGATION_AFTER, WordClass.NEGATED_FORM);
    private static final long NEGATES = NEGATES_BACKWARDS | WordClass.NEGATION.bit();

    private final List<Token> tokens;
    private final BitSet negated = new BitSet();
    private final BitSet ended = new BitSet();
    private final BitSet lacking = new BitSet();

    Polarity(List<Token> tokens, List<Clause> clauses) {
        this.tokens = tokens;
        for (Clause clause : clauses) {
            if (clause.hasAny(NEGATES | WordClass.maskOf(WordClass.ENDED, WordClass.WITHOUT))) {
                read(clause);
            }
        }
    }

    boolean isNegated(int token) {
        return negated.get(token);
    }

    boolean isEnded(int token) {
        return ended.get(token);
    }

    /** "Without" denies less than "not" does: whoever cannot sleep without earplugs has them. */
    boolean isLacking(int token) {
        return lacking.get(token);
    }

    boolean isDenied(int token) {
        return negated.get(token) || ended.get(token);
    }

    private void read(Clause clause) {
        for (int i = clause.first(); i < clause.end(); i++) {
            Token token = tokens.get(i);
            if (token.is(WordClass.WITHOUT)) {
                lacking.set(i + 1, Math.min(clause.end(), i + 3));
            }
            if (token.is(WordClass.NEGATION) && !token.is(WordClass.ENDED)) {
                negate(i, 1, clause);
            }
            if (token.isAny(NEGATES_BACKWARDS)
                    && (!token.is(WordClass.NEGATION)
                            || !hasContent(i + 1, Math.min(clause.end(), i + ENDING_REACH)))) {
                negate(i, -1, clause);
                negated.set(i);
            }
            // "I haven't quit" ends nothing, but "not any more" does.
            boolean withdrawn = i > clause.first()
                    && tokens.get(i - 1).is(WordClass.NEGATION)
                    && token.isContent()
                    && token.folded().indexOf(' ') < 0;
            // 停了五天 tells how long something stood, not that it stopped.
            if (token.isUnspaced() && i + 1 < clause.end() && tokens.get(i + 1).quantity() != null) {
                continue;
            }
            if (token.is(WordClass.ENDED) && withdrawn) {
                negated.clear(i, clause.end());
            } else if (token.is(WordClass.ENDED)) {
                ended.set(
                        token.is(WordClass.PREPOSITION) ? i : Math.max(clause.first(), i - ENDING_REACH),
                        Math.min(clause.end(), i + ENDING_REACH + 1));
            }
        }
        if (clause.has(WordClass.WITHOUT) && clause.has(WordClass.NEGATION)) {
            negated.clear(clause.first(), clause.end());
        }
    }

    private void negate(int from, int step, Clause clause) {
        int words = 0;
        for (int i = from + step;
                i >= clause.first() && i < clause.end() && words < NEGATION_REACH && Math.abs(i - from) <= ENDING_REACH;
                i += step) {
            if (words > 0 && tokens.get(i).isAny(WordClass.maskOf(WordClass.I, WordClass.AND))) {
                return;
            }
            negated.set(i);
            words += tokens.get(i).isContent() ? 1 : 0;
        }
    }

    private boolean hasContent(int start, int end) {
        return tokens.subList(start, end).stream().anyMatch(Token::isContent);
    }
}
