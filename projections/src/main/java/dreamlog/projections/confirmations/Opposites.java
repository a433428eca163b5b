package dreamlog.projections.confirmations;

import dreamlog.projections.language.Meaning;
import dreamlog.projections.language.Token;
import dreamlog.projections.language.WordClass;
import org.jspecify.annotations.Nullable;

/** Reads a word that is the opposite of one of the statement's: said, it rules the statement out. */
final class Opposites {

    private Opposites() {}

    /** "My girlfriend" against "is single". */
    static @Nullable Reading incompatible(Overlap overlap) {
        Passage words = overlap.words;
        for (int i = 0; i < words.size(); i++) {
            if (words.token(i).meanings().isEmpty()) {
                continue;
            }
            for (Term term : overlap.statement.terms()) {
                if (term.heads(Meaning.Relation.OPPOSITE, words.token(i))
                        && overlap.obstacle(i) == null
                        && rulesOut(overlap, term, i)) {
                    return overlap.reading(Reason.INCOMPATIBLE, i, -1);
                }
                if (term.heads(Meaning.Relation.OPPOSITE, words.token(i)) && impliesByContrast(overlap, term, i)) {
                    return overlap.reading(Reason.RESTATED, i, -1);
                }
            }
        }
        return null;
    }

    /** "Is a vegetarian" bears out "eats no meat", and "no job" bears out "is unemployed". */
    private static boolean impliesByContrast(Overlap overlap, Term term, int at) {
        Passage words = overlap.words;
        boolean stated = overlap.statement.isPersonal()
                ? term.isWord() && !words.is(at, WordClass.ENDED)
                : overlap.has(Hit::isSameWord);
        return stated
                && term.denied() != words.polarity.isNegated(at)
                && (term.denied() || words.is(at - 1, WordClass.NEGATION))
                && overlap.obstacle(at) == null;
    }

    private static boolean rulesOut(Overlap overlap, Term term, int at) {
        Passage words = overlap.words;
        Token word = words.token(at);
        boolean restated = overlap.has(hit -> hit.term().position() == term.position()
                && hit.match() == Term.Match.SAME
                && !words.polarity.isDenied(hit.token())
                && !words.hasNear(at, 0, WordClass.CHANGE));
        boolean negated = words.polarity.isNegated(at) && !word.is(WordClass.ENDED);
        if (term.denied()
                || negated
                || restated
                || overlap.statement.terms().stream()
                        .anyMatch(other -> term.heads(Meaning.Relation.OPPOSITE, other.token()))) {
            return false;
        }
        if (!overlap.statement.isPersonal()) {
            return overlap.has(hit -> hit.term().position() != term.position()
                            && (hit.isSameWord() || hit.term().rank() == Term.Rank.QUANTITY)
                            && words.clauseIndex(hit.token()) == words.clauseIndex(at))
                    && (overlap.coverage() >= 0.4
                            || words.hasNear(at, 1, WordClass.CHANGE)
                            || overlap.has(Hit::isAnchor));
        }
        Subjects.Who who = overlap.subjects.at(at);
        boolean stated = who == Subjects.Who.SPEAKER || who == Subjects.Who.NAMED;
        // "Hates" is the opposite of "likes" only of the same thing.
        if (term.rank() == Term.Rank.LIGHT && !word.is(WordClass.ENDED) && !word.is(WordClass.IDIOM)) {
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
                || term.rank() == Term.Rank.ANCHOR
                || word.isAny(WordClass.maskOf(WordClass.ENDED, WordClass.IDIOM))
                || overlap.has(Hit::isSameWord)
                || words.hasNear(at, 0, WordClass.CHANGE);
    }
}
