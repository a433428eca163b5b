package dreamlog.projections.confirmations;

import dreamlog.projections.language.Token;
import dreamlog.projections.language.WordClass;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds a message that negates a statement or ends it. */
final class Denials {
    private Denials() {}

    static @Nullable Candidate find(Overlap overlap) {
        Hit best = overlap.best();
        if (best == null) {
            return null;
        }
        return overlap.statement.negative() ? ofNegative(overlap, best) : ofPositive(overlap, best);
    }

    private static @Nullable Candidate ofPositive(Overlap overlap, Hit best) {
        Passage words = overlap.words;
        for (Hit hit : overlap.hits) {
            boolean weighty = hit.isSameWord()
                    || (hit.keyword().rank() == Keyword.Rank.LIGHT
                            && Math.abs(words.clauseIndex(hit.token()) - words.clauseIndex(best.token())) <= 1);
            if (weighty && !hit.keyword().denied() && words.polarity.isEnded(hit.token())) {
                return new Candidate(isAssertedToo(overlap, best) ? Reason.UNCLEAR : Reason.ENDED, hit.token());
            }
        }
        int ending = bareEnding(overlap, best);
        if (ending >= 0 && best.isSameWord()) {
            return new Candidate(Reason.ENDED, ending);
        }
        for (Hit hit : overlap.hits) {
            // With free word order the negated verb may follow its object.
            boolean verb = hit.keyword().rank() == Keyword.Rank.LIGHT
                    && words.is(hit.token() - 1, WordClass.NEGATION)
                    && best.isSameWord()
                    && words.clauseIndex(best.token()) == words.clauseIndex(hit.token())
                    && !words.clauseOf(hit.token()).has(WordClass.WITHOUT);
            boolean corrected = (hit.keyword().rank() == Keyword.Rank.QUANTITY
                            || hit.keyword().person() != null)
                    && words.hasNear(hit.token(), 1, WordClass.CHANGE);
            if ((hit.isSameWord() || verb || corrected)
                    && !hit.keyword().denied()
                    && words.polarity.isNegated(hit.token())
                    && deniesOutright(overlap, hit)) {
                boolean passing = words.hasNear(hit.token(), 0, WordClass.ONCE)
                        && !words.hasNear(hit.token(), 0, WordClass.CHANGE);
                return new Candidate(
                        passing || isNarrowed(overlap, best) ? Reason.UNCLEAR : Reason.DENIED, hit.token());
            }
        }
        return null;
    }

    /** "I used to bike to work, and I still love my bike." */
    private static boolean isAssertedToo(Overlap overlap, Hit best) {
        Passage words = overlap.words;
        return overlap.has(hit -> hit.isSameWord()
                && hit.who() == Subjects.Who.SPEAKER
                && hit.isOf(best.keyword())
                && words.clauseOf(hit.token()).has(WordClass.I)
                && !words.polarity.isDenied(hit.token()));
    }

    /** "I don't like horror games" denies less than liking games. */
    private static boolean isNarrowed(Overlap overlap, Hit best) {
        int at = best.token();
        Passage words = overlap.words;
        return words.token(at).isLatin()
                && IntStream.of(at - 1, at + 1)
                        .anyMatch(i -> overlap.isForeign(i) && words.clauseIndex(i) == words.clauseIndex(at));
    }

    /** "I can't find my inhaler" negates the finding: only the statement's own words may come between. */
    private static boolean deniesOutright(Overlap overlap, Hit hit) {
        Passage words = overlap.words;
        if ((hit.owned() && !words.token(hit.token()).isUnspaced())
                || overlap.has(other -> other.isAnchor()
                        && (other.isOf(hit.keyword())
                                || (hit.keyword().isWord()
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
                if (word.is(WordClass.ENDED) && !word.is(WordClass.PAST) && words.polarity.isEnded(i)) {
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
    private static @Nullable Candidate ofNegative(Overlap overlap, Hit best) {
        Passage words = overlap.words;
        Hit asserted = null;
        boolean agreed = false;
        for (Hit hit : overlap.hits) {
            int at = hit.token();
            boolean denied = words.polarity.isDenied(at) || words.polarity.isLacking(at);
            agreed |= denied
                    && (hit.keyword().isWord()
                            ? hit.keyword().denied() || hit.isAnchor()
                            : hit.keyword().denied() && words.clauseIndex(at) == words.clauseIndex(best.token()));
            agreed |= hit.isSameWord()
                    && hit.keyword().denied()
                    && words.is(at + 1, WordClass.NEGATION)
                    && words.clauseIndex(at + 1) == words.clauseIndex(at);
            if (!denied && hit.keyword().denied() && hit.isSameWord() && (asserted == null || hit.owned())) {
                asserted = hit;
            }
        }
        // "I can't start the day without coffee" denies nothing.
        if (agreed
                && words.clauseOf(best.token()).has(WordClass.WITHOUT)
                && words.clauseOf(best.token()).has(WordClass.NEGATION)
                && words.polarity.isLacking(best.token())) {
            return new Candidate(Reason.DENIED, best.token());
        }
        if (agreed) {
            return null;
        }
        if (asserted == null) {
            boolean restsOnAnotherWord = overlap.statement.isPersonal()
                    && overlap.has(hit -> hit.isAnchor() && !hit.keyword().denied());
            return restsOnAnotherWord ? null : new Candidate(Reason.TOO_LITTLE, best.token());
        }
        int at = asserted.token();
        // "When I lived in Ghent" agrees with "used to live in Ghent"; only a sign that it goes on does not.
        boolean goesOn = words.hasNear(at, 0, WordClass.STILL) || words.hasNear(at, 1, WordClass.CHANGE);
        // "Meat is dear these days" does not say who eats it.
        boolean remark =
                overlap.statement.isPersonal() && asserted.who() == Subjects.Who.UNSTATED && overlap.hits.size() == 1;
        boolean plain =
                !remark && !words.clauseOf(at).has(WordClass.NEGATION) && (goesOn || !overlap.statement.ended());
        return new Candidate(plain ? Reason.DENIED : Reason.UNCLEAR, at);
    }
}
