package dreamlog.projections.knowledge;

import dreamlog.projections.language.Analyzer;
import dreamlog.projections.language.Token;
import dreamlog.projections.language.WordClass;
import dreamlog.projections.search.Search;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What a fix makes of a claim. People type a whole new sentence, or only the words that differ: "Bristol = Leeds". */
public record Amendment(Analyzer analyzer, String words, String typed) {
    /** Empty if a lone word was typed and there is no telling where it goes. */
    public Optional<String> of(String claim) {
        List<Token> tokens = analyzer.tokens(claim);
        List<Token> old = analyzer.tokens(words);
        List<Token> fresh = analyzer.tokens(typed);
        int at = old.isEmpty() ? -1 : Collections.indexOfSubList(spellings(tokens), spellings(old));
        if (at < 0 || fresh.isEmpty()) {
            return Optional.of(typed).filter(whole -> fresh.size() > 1 || tokens.size() < 2);
        }
        int end = at + old.size();
        List<String> keys = fresh.stream().map(Search::keyOf).toList();
        boolean repeatsTheRest = Stream.concat(
                        tokens.subList(0, at).stream(), tokens.stream().skip(end))
                .filter(token -> token.isContent() || token.is(WordClass.USER))
                .anyMatch(token -> keys.contains(Search.keyOf(token)));
        boolean fitsTheGap = fresh.size() <= old.size()
                || fresh.stream().allMatch(token -> token.is(WordClass.CAPITALISED) || token.is(WordClass.NUMBER));
        return Optional.of(
                repeatsTheRest || !fitsTheGap || old.size() == tokens.size()
                        ? typed
                        : claim.substring(0, tokens.get(at).range().start())
                                + typed.replaceFirst("[.。]$", "")
                                + claim.substring(tokens.get(end - 1).range().end()));
    }

    private static List<String> spellings(List<Token> tokens) {
        return tokens.stream().map(Token::folded).toList();
    }
}
