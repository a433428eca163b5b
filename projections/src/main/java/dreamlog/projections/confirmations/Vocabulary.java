package dreamlog.projections.confirmations;

import dreamlog.projections.language.Token;
import dreamlog.projections.language.WordClass;
import dreamlog.projections.language.WordFrequency;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** How many stored facts use each stem, which tells household words from distinctive ones. */
final class Vocabulary {
    private static final int SMALLEST_HOUSEHOLD = 10;
    private static final int HOUSEHOLD_PERCENT = 20;
    /** A word that more facts share cannot point to one of them. */
    private static final int MOST_FACTS_PER_RARE_WORD = 12;

    private static final double HIGHEST_ZIPF = 7.5;
    private static final double UNLISTED_ZIPF = 3.2;

    private final Map<String, Integer> factsByStem = new HashMap<>();
    private int facts;

    void count(List<Token> fact) {
        facts++;
        Set<String> seen = new HashSet<>();
        for (Token token : fact) {
            if (seen.add(token.stem())) {
                factsByStem.merge(token.stem(), 1, Integer::sum);
            }
        }
    }

    /** From 0.3 for the commonest words to just over 1 for those that the frequency list lacks. */
    static double rarity(Token token, Keyword.Rank rank, WordFrequency language) {
        if (rank != Keyword.Rank.ANCHOR && rank != Keyword.Rank.COMMON) {
            return rank.weight;
        }
        double rarity = (HIGHEST_ZIPF - Math.max(language.zipf(token.folded()), UNLISTED_ZIPF)) / 4;
        return Math.max(
                Keyword.Rank.LIGHT.weight, rank == Keyword.Rank.COMMON ? Math.min(rarity, rank.weight) : rarity);
    }

    boolean isRare(Token token) {
        return factsByStem.getOrDefault(token.stem(), 0) <= MOST_FACTS_PER_RARE_WORD;
    }

    Keyword.Rank rank(Token token) {
        if (token.quantity() != null) {
            return Keyword.Rank.QUANTITY;
        }
        if (token.is(WordClass.UNIT)) {
            return Keyword.Rank.UNIT;
        }
        if (token.is(WordClass.LIGHT) && !token.is(WordClass.NAME_LIKE)) {
            return Keyword.Rank.LIGHT;
        }
        if (facts >= SMALLEST_HOUSEHOLD
                && factsByStem.getOrDefault(token.stem(), 0) * 100L >= (long) facts * HOUSEHOLD_PERCENT) {
            return Keyword.Rank.HOUSEHOLD;
        }
        boolean loneCharacter = token.folded().length() == 1 && token.meanings().isEmpty();
        return token.is(WordClass.COMMON) || loneCharacter || !isRare(token)
                ? Keyword.Rank.COMMON
                : Keyword.Rank.ANCHOR;
    }
}
