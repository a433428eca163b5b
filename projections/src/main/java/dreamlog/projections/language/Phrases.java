package dreamlog.projections.language;

import java.util.ArrayList;
import java.util.List;

/** Finds a lexicon's phrases: a set phrase becomes one token, and the words of any other share its meanings. */
final class Phrases {
    private static final long SUBJECTS = WordClass.maskOf(WordClass.I, WordClass.WE, WordClass.THIRD_PERSON);
    private static final long ENDS_AN_ANSWER =
            WordClass.maskOf(WordClass.YES, WordClass.CONJUNCTION, WordClass.AND, WordClass.THANKS);

    private Phrases() {}

    static List<Token> join(String text, List<Token> tokens, Lexicon lexicon) {
        List<Token> joined = new ArrayList<>(tokens.size());
        for (int first = 0; first < tokens.size(); first++) {
            Token token = tokens.get(first);
            String forms = token.folded();
            String stems = token.stem();
            int joinedUpTo = first;
            for (int last = first + 1;
                    last < tokens.size()
                            && (lexicon.opensPhrase(forms) || lexicon.opensPhrase(stems))
                            && areAdjacent(text, tokens.get(last - 1), tokens.get(last));
                    last++) {
                forms = forms + " " + tokens.get(last).folded();
                stems = stems + " " + tokens.get(last).stem();
                Lexicon.Entry exact = lexicon.phraseOfForms(forms);
                Lexicon.Entry inflected = lexicon.phraseOfStems(stems);
                long classes = (exact == null ? 0 : exact.classes) | (inflected == null ? 0 : inflected.classes);
                if (opensStatement(text, tokens, first, last, classes)) {
                    continue;
                }
                if (exact != null || classes != 0) {
                    token = new Token(
                            new Range(
                                    token.range().start(),
                                    tokens.get(last).range().end()),
                            forms,
                            stems,
                            classes | WordClass.LISTED.bit(),
                            inflected == null ? List.of() : inflected.meanings,
                            exact == null ? null : exact.quantity);
                    joinedUpTo = last;
                } else if (inflected != null) {
                    token = token.with(inflected.meanings);
                    for (int part = joinedUpTo + 1; part <= last; part++) {
                        tokens.set(part, tokens.get(part).with(inflected.meanings));
                    }
                }
            }
            joined.add(token);
            first = joinedUpTo;
        }
        return joined;
    }

    /** "I have" is a yes only when nothing follows it: "I have a cold" must keep its subject and its verb. */
    private static boolean opensStatement(String text, List<Token> tokens, int first, int last, long classes) {
        Token opener = tokens.get(first);
        return classes == WordClass.YES.bit()
                && opener.isAny(SUBJECTS)
                && last + 1 < tokens.size()
                && areAdjacent(text, tokens.get(last), tokens.get(last + 1))
                && !tokens.get(last + 1).isAny(ENDS_AN_ANSWER);
    }

    private static boolean areAdjacent(String text, Token left, Token right) {
        int gap = right.range().start() - left.range().end();
        return gap == 0
                || (gap == 1
                        && (text.charAt(left.range().end()) == ' '
                                || text.charAt(left.range().end()) == '-'));
    }
}
