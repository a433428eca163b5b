package dreamlog.projections.confirmations;

import dreamlog.projections.language.Meaning;
import dreamlog.projections.language.Token;
import dreamlog.projections.language.WordClass;
import org.jspecify.annotations.Nullable;

/** Reads a word that is the opposite of one of the statement's: said, it rules the statement out. */
final class Opposites {

    private Opposites() {}

    /** "My girlfriend" against "is single". */
    static @Nullable Candidate incompatible(Overlap overlap) {
        Passage words = overlap.words;
        for (int i = 0; i < words.size(); i++) {
            if (words.token(i).meanings().isEmpty()) {
                continue;
            }
            for (Keyword keyword : overlap.statement.keywords()) {
                if (keyword.heads(Meaning.Relation.OPPOSITE, words.token(i))
                        && overlap.obstacle(i) == null
                        && rulesOut(overlap, keyword, i)) {
                    return new Candidate(Reason.INCOMPATIBLE, i, keyword);
                }
            }
        }
        return null;
    }

    private static boolean rulesOut(Overlap overlap, Keyword keyword, int at) {
        Passage words = overlap.words;
        Token word = words.token(at);
        boolean restated = overlap.has(hit -> hit.isOf(keyword)
                && hit.match() == Keyword.Match.SAME
                && !words.polarity.isDenied(hit.token())
                && !words.hasNear(at, 0, WordClass.CHANGE));
        boolean negated = words.polarity.isNegated(at) && !word.is(WordClass.ENDED);
        if (keyword.denied()
                || negated
                || restated
                || overlap.statement.keywords().stream()
                        .anyMatch(other -> keyword.heads(Meaning.Relation.OPPOSITE, other.token()))) {
            return false;
        }
        if (!overlap.statement.isPersonal()) {
            return overlap.has(hit -> !hit.isOf(keyword)
                            && (hit.isSameWord() || hit.keyword().rank() == Keyword.Rank.QUANTITY)
                            && words.clauseIndex(hit.token()) == words.clauseIndex(at))
                    && (overlap.coverage() >= 0.4
                            || words.hasNear(at, 1, WordClass.CHANGE)
                            || overlap.has(Hit::isAnchor));
        }
        // "Feeling better" ends a cold, but not a "cold winter".
        if (keyword.isWord() && !overlap.has(Hit::isSameWord) && overlap.statement.isInCompound(keyword)) {
            return false;
        }
        Subjects.Who who = overlap.subjects.at(at);
        boolean stated = who == Subjects.Who.SPEAKER || who == Subjects.Who.NAMED;
        // "Hates" is the opposite of "likes" only of the same thing.
        if (keyword.rank() == Keyword.Rank.LIGHT && !word.is(WordClass.ENDED) && !word.is(WordClass.IDIOM)) {
            return overlap.has(hit -> hit.isSameWord() && words.clauseIndex(hit.token()) == words.clauseIndex(at));
        }
        if (word.is(WordClass.PERSON)) {
            return overlap.subjects.isOwned(at)
                    || (word.isUnspaced() && words.is(at - 1, WordClass.I))
                    || (who == Subjects.Who.UNSTATED && words.clauseOf(at).first() == at)
                    || (stated && word.folded().charAt(0) > 0x7F);
        }
        if (word.isAny(WordClass.maskOf(WordClass.COMMON, WordClass.LIGHT)) && !overlap.has(Hit::isSameWord)) {
            return overlap.subjects.isOwned(at);
        }
        return stated
                || keyword.rank() == Keyword.Rank.ANCHOR
                || word.isAny(WordClass.maskOf(WordClass.ENDED, WordClass.IDIOM))
                || overlap.has(Hit::isSameWord)
                || words.hasNear(at, 0, WordClass.CHANGE);
    }
}
