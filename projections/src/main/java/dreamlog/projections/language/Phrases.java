package dreamlog.projections.language;

import java.util.ArrayList;
import java.util.List;

/** Finds a lexicon's phrases: a set phrase becomes one token, and the words of any other share its meanings. */
final class Phrases {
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

    private static boolean areAdjacent(String text, Token left, Token right) {
        int gap = right.range().start() - left.range().end();
        return gap == 0
                || (gap == 1
                        && (text.charAt(left.range().end()) == ' '
                                || text.charAt(left.range().end()) == '-'));
    }
}
