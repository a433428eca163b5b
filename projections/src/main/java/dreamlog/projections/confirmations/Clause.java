package dreamlog.projections.confirmations;

import dreamlog.projections.language.Token;
import dreamlog.projections.language.WordClass;
import java.util.ArrayList;
import java.util.List;

/**
 * A run of tokens that makes one statement.
 *
 * @param first the index of its first token
 * @param end the index after its last token
 * @param classes the word classes of all its tokens
 * @param asked whether a question mark closes it
 */
record Clause(int first, int end, int sentence, long classes, boolean asked) {
    private static final long STARTS_STATEMENT = WordClass.maskOf(
            WordClass.I,
            WordClass.WE,
            WordClass.THIRD_PERSON,
            WordClass.NEGATION,
            WordClass.ENDED,
            WordClass.QUESTION_OPENER);

    /** Splits at punctuation, emoji, conjunctions and, in unspaced scripts, spaces. */
    static List<Clause> split(String text, List<Token> tokens) {
        List<Clause> clauses = new ArrayList<>();
        int first = 0;
        int sentence = 0;
        long classes = 0;
        for (int i = 0; i < tokens.size(); i++) {
            Token token = tokens.get(i);
            classes |= token.classes();
            boolean last = i + 1 == tokens.size();
            int start = token.range().end();
            int end = Math.min(last ? text.length() : tokens.get(i + 1).range().start(), start + 12);
            boolean stop =
                    last || holds(text, start, end, "!?\n。！？…") || (end - start > 1 && holds(text, start, end, "."));
            if (stop
                    || holds(text, start, end, ",;:()，；：（）")
                    || holdsEmoji(text, start, end)
                    || startsClause(tokens, i + 1)
                    || isPause(text, start, end)) {
                clauses.add(new Clause(first, i + 1, sentence, classes, holds(text, start, end, "?？")));
                first = i + 1;
                classes = 0;
                sentence += stop ? 1 : 0;
            }
        }
        return clauses;
    }

    boolean has(WordClass wordClass) {
        return (classes & wordClass.bit()) != 0;
    }

    boolean hasAny(long mask) {
        return (classes & mask) != 0;
    }

    int size() {
        return end - first;
    }

    private static boolean startsClause(List<Token> tokens, int at) {
        Token token = tokens.get(at);
        return token.is(WordClass.CONJUNCTION)
                || (token.is(WordClass.AND)
                        && at + 1 < tokens.size()
                        && tokens.get(at + 1).isAny(STARTS_STATEMENT));
    }

    /** Chinese and Japanese chats put a space where others put a comma; Korean spaces its words. */
    private static boolean isPause(String text, int start, int end) {
        return end > start
                && text.charAt(start) != '、'
                && isIdeographic(text.charAt(start - 1))
                && isIdeographic(text.charAt(end))
                && holds(text, start, end, " \u3000~～");
    }

    private static boolean isIdeographic(char c) {
        return c > 0x3040 && c < 0xA000;
    }

    private static boolean holds(String text, int start, int end, String marks) {
        for (int i = start; i < end; i++) {
            if (marks.indexOf(text.charAt(i)) >= 0) {
                return true;
            }
        }
        return false;
    }

    private static boolean holdsEmoji(String text, int start, int end) {
        for (int i = start; i < end; i++) {
            if (Character.isSurrogate(text.charAt(i)) || (text.charAt(i) >= 0x2600 && text.charAt(i) < 0x2800)) {
                return true;
            }
        }
        return false;
    }
}
