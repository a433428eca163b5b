package dreamlog.projections.confirmations;

import dreamlog.projections.language.Token;
import dreamlog.projections.language.WordClass;
import org.jspecify.annotations.Nullable;

/** Whether a message shares enough with a statement to be about it. */
final class Support {
    private static final double MOST = 0.6;
    private static final double HALF = 0.5;
    private static final double SOME = 0.33;

    private Support() {}

    /** How the message would confirm the statement if it agrees with it; null if it shares too little. */
    static @Nullable Reason of(Overlap overlap) {
        Hit best = overlap.best();
        if (best == null || hasOwnSubject(overlap)) {
            return null;
        }
        if (!overlap.statement.isPersonal()) {
            return ofThing(overlap);
        }
        return overlap.subjects.isSpokenBySubject() && best.who() != Subjects.Who.NAMED
                ? ofSpeaker(overlap, best)
                : ofNamed(overlap, best);
    }

    /** Whether it is at least on the statement's topic, which is enough beside a word of change. */
    static boolean isOnTopic(Overlap overlap) {
        if (hasOwnSubject(overlap)) {
            return false;
        }
        return overlap.has(Hit::isAnchor)
                || (overlap.has(Hit::isSameWord) && overlap.wordCoverage() >= SOME)
                || overlap.wordCoverage() >= HALF;
    }

    private static @Nullable Reason ofThing(Overlap overlap) {
        double coverage = overlap.coverage();
        int words = overlap.count(hit -> hit.term().rank() != Term.Rank.UNIT);
        boolean ours = overlap.has(hit -> hit.who() == Subjects.Who.HOUSEHOLD) || isHabit(overlap);
        boolean valued = overlap.has(hit -> hit.term().rank() == Term.Rank.QUANTITY);
        boolean needsValue = overlap.statement.terms().stream().anyMatch(term -> term.rank() == Term.Rank.QUANTITY);
        double needed = ours || (valued && overlap.has(Hit::isAnchor)) ? 0.4 : needsValue && !valued ? 0.75 : MOST;
        if (words >= 2 && coverage >= needed && overlap.has(hit -> hit.term().isWord())) {
            return Reason.RESTATED;
        }
        return overlap.has(hit -> hit.isAnchor() && hit.owned()) && coverage >= HALF ? Reason.PRESUPPOSED : null;
    }

    private static @Nullable Reason ofNamed(Overlap overlap, Hit best) {
        double coverage = overlap.coverage();
        if (coverage >= (best.who() == Subjects.Who.RELATIVE ? MOST : HALF)
                && overlap.has(hit -> hit.term().isWord())) {
            return Reason.RESTATED;
        }
        boolean anchored = overlap.has(
                hit -> hit.isAnchor() && (hit.owned() || (coverage >= SOME && hit.who() == Subjects.Who.NAMED)));
        return anchored ? Reason.PRESUPPOSED : null;
    }

    private static @Nullable Reason ofSpeaker(Overlap overlap, Hit best) {
        boolean stated = overlap.has(
                hit -> hit.who() == Subjects.Who.SPEAKER && hit.term().isWord());
        if (overlap.coverage() >= (stated ? HALF : MOST)
                && (stated
                        ? overlap.has(Hit::isSameWord)
                        : overlap.count(hit -> hit.term().rank() != Term.Rank.UNIT) >= 2)) {
            return Reason.RESTATED;
        }
        if (overlap.has(hit -> hit.isAnchor() && isLived(overlap, hit))
                || overlap.has(hit -> hit.isSameWord() && hit.owned())) {
            return Reason.PRESUPPOSED;
        }
        long cues = overlap.hits.stream()
                .filter(hit -> hit.term().isWord() && (hit.match() == Term.Match.HINT || hit.isSameWord()))
                .map(hit -> overlap.words.token(hit.token()).stem())
                .distinct()
                .count();
        boolean hinted =
                overlap.has(hit -> hit.match() == Term.Match.HINT && hit.term().isWord());
        return hinted && (cues >= 2 || (stated && best.match() == Term.Match.HINT)) ? Reason.SAME_TOPIC : null;
    }

    /** A lone word counts when the speaker places it in their own life, not when they talk about it. */
    private static boolean isLived(Overlap overlap, Hit hit) {
        Passage words = overlap.words;
        int at = hit.token();
        Clause clause = words.clauseOf(at);
        if (hit.who() == Subjects.Who.SPEAKER
                || hit.term().person() != null
                || hit.term().token().is(WordClass.PERSON)) {
            return true;
        }
        if (words.is(at + 1, WordClass.POSSESSIVE)
                || words.is(at - 1, WordClass.INDEFINITE) && at - clause.first() < 2) {
            return false;
        }
        boolean modifies = at + 1 < clause.end()
                && words.token(at + 1).isContent()
                && !words.is(at + 1, WordClass.LIGHT)
                && !overlap.isHit(at + 1)
                && !words.is(at + 1, WordClass.ONCE);
        boolean situated = clause.hasAny(WordClass.maskOf(WordClass.ONCE, WordClass.STILL))
                || words.is(at - 1, WordClass.PREPOSITION)
                || words.is(at - 2, WordClass.PREPOSITION)
                || words.is(at - 1, WordClass.LIGHT);
        return situated
                || words.hasNear(at, 1, WordClass.I)
                || words.hasNear(at, 1, WordClass.MY)
                || (!modifies && !words.token(at).isUnspaced());
    }

    private static boolean isHabit(Overlap overlap) {
        return overlap.has(hit -> overlap.words.clauseOf(hit.token()).has(WordClass.STILL));
    }

    /** "The car park takes no cash": the statement's predicate follows some other noun. */
    private static boolean hasOwnSubject(Overlap overlap) {
        if (overlap.hits.isEmpty() || overlap.has(hit -> hit.who() != Subjects.Who.UNSTATED)) {
            return false;
        }
        Hit first = overlap.hits.get(0);
        Term topic = overlap.statement.terms().get(0);
        if (overlap.statement.isPersonal() ? first.term().rank() != Term.Rank.LIGHT : overlap.covers(topic)) {
            return false;
        }
        Passage words = overlap.words;
        for (int i = words.clauseOf(first.token()).first(); i < first.token(); i++) {
            Token word = words.token(i);
            if (word.isContent()
                    && words.personAt(i) == null
                    && !word.isAny(WordClass.maskOf(
                            WordClass.LIGHT,
                            WordClass.UNIT,
                            WordClass.CHANGE,
                            WordClass.ENDED,
                            WordClass.ONCE,
                            WordClass.REQUEST,
                            WordClass.YES))
                    && !words.is(i - 1, WordClass.PREPOSITION)
                    && overlap.count(Hit::isAnchor) < 2) {
                return true;
            }
        }
        return false;
    }
}
