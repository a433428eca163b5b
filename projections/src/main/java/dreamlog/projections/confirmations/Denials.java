package dreamlog.projections.confirmations;

import dreamlog.projections.language.Token;
import dreamlog.projections.language.WordClass;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds a message that negates a statement or ends it. */
final class Denials {
    private Denials() {}

    static @Nullable Reading find(Overlap overlap, @Nullable Reason support) {
        Hit best = overlap.best();
        if (best == null || (support == null && !Support.isOnTopic(overlap))) {
            return null;
        }
        return overlap.statement.negative() ? ofNegative(overlap, best, support) : ofPositive(overlap, best, support);
    }

    private static @Nullable Reading ofPositive(Overlap overlap, Hit best, @Nullable Reason support) {
        Passage words = overlap.words;
        for (Hit hit : overlap.hits) {
            boolean weighty = hit.isSameWord()
                    || (hit.term().rank() == Term.Rank.LIGHT
                            && Math.abs(words.clauseIndex(hit.token()) - words.clauseIndex(best.token())) <= 1);
            if (weighty && !hit.term().denied() && words.polarity.isEnded(hit.token())) {
                return overlap.reading(Reason.ENDED, hit.token(), -1);
            }
        }
        int ending = bareEnding(overlap, best);
        if (ending >= 0 && best.isSameWord()) {
            return overlap.reading(Reason.ENDED, ending, -1);
        }
        for (Hit hit : overlap.hits) {
            // With free word order the negated verb may follow its object.
            boolean verb = hit.term().rank() == Term.Rank.LIGHT
                    && words.is(hit.token() - 1, WordClass.NEGATION)
                    && best.isSameWord()
                    && words.clauseIndex(best.token()) == words.clauseIndex(hit.token())
                    && !words.clauseOf(hit.token()).has(WordClass.WITHOUT);
            boolean corrected =
                    (hit.term().rank() == Term.Rank.QUANTITY || hit.term().person() != null)
                            && words.hasNear(hit.token(), 1, WordClass.CHANGE);
            if ((hit.isSameWord() || verb || corrected)
                    && !hit.term().denied()
                    && words.polarity.isNegated(hit.token())
                    && deniesOutright(overlap, hit)
                    && (support != null || words.hasNear(hit.token(), 1, WordClass.CHANGE))) {
                boolean passing = words.hasNear(hit.token(), 0, WordClass.ONCE)
                        && !words.hasNear(hit.token(), 0, WordClass.CHANGE);
                // "Just not socks": a lone word of a longer statement, and nobody that it is said of.
                passing |= hit.who() == Subjects.Who.UNSTATED
                        && overlap.coverage() < 0.45
                        && !words.hasNear(hit.token(), 1, WordClass.CHANGE);
                return overlap.reading(passing ? Reason.UNCLEAR : Reason.DENIED, hit.token(), -1);
            }
        }
        return null;
    }

    /** "I can't find my inhaler" negates the finding: only the statement's own words may come between. */
    private static boolean deniesOutright(Overlap overlap, Hit hit) {
        Passage words = overlap.words;
        if ((hit.owned() && !words.token(hit.token()).isUnspaced())
                || overlap.has(other -> other.isAnchor()
                        && (other.term().position() == hit.term().position()
                                || (hit.term().isWord()
                                        && !words.hasNear(hit.token(), 1, WordClass.CHANGE)
                                        && words.clauseIndex(other.token()) != words.clauseIndex(hit.token())))
                        && !words.polarity.isNegated(other.token()))) {
            return false;
        }
        for (int i = hit.token() - 1; i >= words.clauseOf(hit.token()).first() && words.polarity.isNegated(i); i--) {
            if (words.token(i).isContent() && !overlap.isHit(i) && !words.is(i, WordClass.LIGHT)) {
                return false;
            }
        }
        return true;
    }

    /** "…the choir, packed it in": a neighbouring clause ends something and names nothing else. */
    private static int bareEnding(Overlap overlap, Hit best) {
        Passage words = overlap.words;
        int own = words.clauseIndex(best.token());
        for (int c = Math.max(0, own - 1); c <= own + 2 && c < words.clauses.size(); c++) {
            Clause clause = words.clauses.get(c);
            int ending = -1;
            int others = 0;
            for (int i = clause.first(); i < clause.end() && clause.has(WordClass.ENDED); i++) {
                Token word = words.token(i);
                if (word.is(WordClass.ENDED) && words.polarity.isEnded(i)) {
                    ending = i;
                } else if (word.isContent()
                        && !overlap.isHit(i)
                        && !word.isAny(
                                WordClass.maskOf(WordClass.LIGHT, WordClass.UNIT, WordClass.ONCE, WordClass.CHANGE))) {
                    others++;
                }
            }
            if (c != own && ending >= 0 && others == 0 && overlap.obstacle(ending) == null) {
                return ending;
            }
        }
        return -1;
    }

    /** Against "has no car", a denied word agrees, and only a plain assertion contradicts. */
    private static @Nullable Reading ofNegative(Overlap overlap, Hit best, @Nullable Reason support) {
        Passage words = overlap.words;
        Hit asserted = null;
        boolean agreed = false;
        for (Hit hit : overlap.hits) {
            int at = hit.token();
            boolean denied = words.polarity.isDenied(at) || words.polarity.isLacking(at);
            agreed |= denied
                    && (hit.term().isWord()
                            ? hit.term().denied() || hit.isAnchor()
                            : hit.term().denied() && words.clauseIndex(at) == words.clauseIndex(best.token()));
            agreed |= hit.isSameWord()
                    && hit.term().denied()
                    && words.is(at + 1, WordClass.NEGATION)
                    && words.clauseIndex(at + 1) == words.clauseIndex(at);
            if (!denied && hit.term().denied() && hit.isSameWord() && (asserted == null || hit.owned())) {
                asserted = hit;
            }
        }
        // "I can't start the day without coffee" denies nothing.
        if (agreed
                && words.clauseOf(best.token()).has(WordClass.WITHOUT)
                && words.clauseOf(best.token()).has(WordClass.NEGATION)
                && words.polarity.isLacking(best.token())) {
            return overlap.reading(Reason.DENIED, best.token(), -1);
        }
        // "They want a credit card and I've never had one": the denial has a pronoun for its object.
        int next = words.clauseIndex(best.token()) + 1;
        if (!agreed && next < words.clauses.size() && best.isSameWord() && !best.owned()) {
            Clause clause = words.clauses.get(next);
            agreed = clause.has(WordClass.NEGATION)
                    && clause.has(WordClass.I)
                    && IntStream.range(clause.first(), clause.end()).noneMatch(overlap::isForeign);
        }
        if (agreed) {
            return null;
        }
        if (asserted == null) {
            return overlap.has(hit -> hit.isAnchor() && !hit.term().denied()) && overlap.statement.isPersonal()
                    ? null
                    : overlap.reading(Reason.TOO_LITTLE, best.token(), -1);
        }
        int at = asserted.token();
        boolean scattered = overlap.count(Hit::isSameWord) > 1
                && overlap.count(hit -> words.clauseIndex(hit.token()) == words.clauseIndex(at)) < 2;
        boolean stated = !scattered
                && asserted.who() != Subjects.Who.UNSTATED
                && !overlap.isForeign(at + 1)
                && !asserted.owned();
        boolean verb = overlap.has(
                hit -> hit.term().rank() == Term.Rank.LIGHT && words.clauseIndex(hit.token()) == words.clauseIndex(at));
        boolean whole = overlap.coverage() > 0.9 && at - words.clauseOf(at).first() <= 4;
        // "Her drive is icy" owns a noun, where the statement denies a verb.
        boolean plain = (asserted.owned() && !asserted.term().token().is(WordClass.LIGHT))
                || (stated && (verb || whole))
                || (verb && (support != null || overlap.coverage() > 0.9))
                || ((support != null || asserted.isAnchor()) && words.hasNear(at, 1, WordClass.CHANGE));
        return overlap.reading(
                plain && !words.clauseOf(at).has(WordClass.NEGATION) ? Reason.DENIED : Reason.UNCLEAR, at, -1);
    }
}
