package dreamlog.projections.confirmations;

import dreamlog.projections.language.Token;
import dreamlog.projections.language.WordClass;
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

    boolean isRare(Token token) {
        return factsByStem.getOrDefault(token.stem(), 0) <= MOST_FACTS_PER_RARE_WORD;
    }

    Term.Rank rank(Token token) {
        if (token.quantity() != null) {
            return Term.Rank.QUANTITY;
        }
        if (token.is(WordClass.UNIT)) {
            return Term.Rank.UNIT;
        }
        if (token.is(WordClass.LIGHT) && !token.is(WordClass.NAME_LIKE)) {
            return Term.Rank.LIGHT;
        }
        if (facts >= SMALLEST_HOUSEHOLD
                && factsByStem.getOrDefault(token.stem(), 0) * 100L >= (long) facts * HOUSEHOLD_PERCENT) {
            return Term.Rank.HOUSEHOLD;
        }
        boolean loneCharacter = token.folded().length() == 1 && token.meanings().isEmpty();
        return token.is(WordClass.COMMON) || loneCharacter || !isRare(token) ? Term.Rank.COMMON : Term.Rank.ANCHOR;
    }
}
