package dreamlog.projections.views;

import dreamlog.projections.language.Analyzer;
import dreamlog.projections.language.Token;
import dreamlog.projections.language.WordClass;
import dreamlog.projections.search.Search;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a fix makes of a claim. People type a whole new sentence, or only the words that differ: "Bristol = Leeds".
 *
 * @param sure false if it could have been meant the other way, so that the person should see it first
 */
public record Amendment(String text, boolean sure) {
    /** A sentence has at least this many words. */
    private static final int SENTENCE = 3;

    /** Empty if a lone word was typed and there is no telling where it goes. */
    public static Optional<Amendment> of(Analyzer analyzer, String claim, String words, String typed) {
        List<Token> tokens = analyzer.tokens(claim);
        List<Token> old = analyzer.tokens(words);
        List<Token> fresh = analyzer.tokens(typed);
        int at = old.isEmpty() ? -1 : Collections.indexOfSubList(keys(tokens), keys(old));
        boolean sentence = fresh.size() >= SENTENCE && !Character.isLowerCase(typed.codePointAt(0));
        if (at < 0 || fresh.isEmpty() || old.size() == tokens.size()) {
            return Optional.of(new Amendment(typed, sentence || repeatsAny(tokens.stream(), fresh)))
                    .filter(whole -> fresh.size() > 1 || tokens.size() < 2);
        }
        int end = at + old.size();
        // "Noor is abroad" repeats her name, where "head teacher" only extends the word.
        boolean extendsIt =
                !sentence && Collections.indexOfSubList(keys(fresh), keys(old)) >= 0 && fresh.size() <= old.size() + 2;
        if (!extendsIt
                && repeatsAny(
                        Stream.concat(
                                tokens.subList(0, at).stream(), tokens.stream().skip(end)),
                        fresh)) {
            return Optional.of(new Amendment(typed, true));
        }
        boolean fitsTheGap = fresh.size() <= old.size()
                || extendsIt
                || fresh.stream().allMatch(token -> token.is(WordClass.CAPITALISED) || token.is(WordClass.NUMBER));
        if (!fitsTheGap && (sentence || Character.isUpperCase(typed.codePointAt(0)))) {
            return Optional.of(new Amendment(typed, sentence && !fresh.get(0).isUnspaced()));
        }
        String swapped = claim.substring(0, tokens.get(at).range().start())
                + typed.replaceFirst("[.。]$", "")
                + claim.substring(tokens.get(end - 1).range().end());
        boolean once = Collections.lastIndexOfSubList(keys(tokens), keys(old)) == at;
        return Optional.of(new Amendment(swapped, once && (fitsTheGap || fresh.size() < SENTENCE)));
    }

    private static boolean repeatsAny(Stream<Token> rest, List<Token> fresh) {
        return rest.filter(token -> token.isContent() || token.is(WordClass.USER))
                .map(Search::keyOf)
                .anyMatch(keys(fresh)::contains);
    }

    private static List<String> keys(List<Token> tokens) {
        return tokens.stream().map(Search::keyOf).toList();
    }
}
