package dreamlog.projections.confirmations;

import dreamlog.projections.language.Meaning;
import dreamlog.projections.language.Token;
import dreamlog.projections.language.WordClass;
import org.jspecify.annotations.Nullable;

/** Support from the statement's own subject, for whom one word in passing can be enough. */
final class SpeakerSupport {

    private SpeakerSupport() {}

    static @Nullable Reason of(Overlap overlap) {
        boolean stated = overlap.has(
                hit -> hit.who() == Subjects.Who.SPEAKER && hit.term().isWord());
        if (overlap.coverage() >= (stated ? Support.HALF : Support.MOST)
                && (stated
                        ? overlap.has(Hit::isSameWord)
                        : overlap.count(hit -> hit.term().rank() != Term.Rank.UNIT) >= 2)) {
            return Reason.RESTATED;
        }
        if (givesOwnFigure(overlap)) {
            return Reason.RESTATED;
        }
        boolean counted = overlap.has(hit -> hit.term().rank() == Term.Rank.QUANTITY)
                && (overlap.has(Hit::isSameWord) || (Support.isHabit(overlap) && overlap.coverage() >= Support.HALF));
        if (counted
                || (overlap.count(Hit::isSameWord) >= 2 && Support.isTogether(overlap))
                || overlap.has(hit -> hit.isAnchor() && isLived(overlap, hit))
                || overlap.has(hit -> hit.isSameWord() && hit.owned())) {
            return Reason.PRESUPPOSED;
        }
        long cues = overlap.hits.stream()
                .filter(hit -> hit.term().isWord() && (hit.match() == Term.Match.HINT || hit.isSameWord()))
                .map(hit -> overlap.words.token(hit.token()).stem())
                .distinct()
                .count();
        boolean hinted = overlap.has(hit -> hit.match() == Term.Match.HINT
                && hit.term().isWord()
                && !overlap.words.is(hit.token(), WordClass.UNIT)
                && (cues >= 2 || isTellingHint(overlap, hit)));
        return hinted ? Reason.SAME_TOPIC : null;
    }

    /** "Мне 42": a statement that is only a figure, such as an age, needs only the figure said of oneself. */
    private static boolean givesOwnFigure(Overlap overlap) {
        return overlap.coverage() >= Support.MOST
                && overlap.has(hit -> hit.term().rank() == Term.Rank.QUANTITY
                        && hit.token() + 1
                                == overlap.words.clauseOf(hit.token()).end()
                        && (overlap.words.is(hit.token() - 1, WordClass.I)
                                || overlap.words.is(hit.token() - 1, WordClass.ME)));
    }

    private static boolean isTellingHint(Overlap overlap, Hit hit) {
        Token word = overlap.words.token(hit.token());
        boolean general = word.meanings().stream()
                .anyMatch(meaning -> meaning.relation() == Meaning.Relation.KIND && meaning.head());
        if (word.is(WordClass.COMMON) || general) {
            return hit.owned();
        }
        return hit.who() == Subjects.Who.SPEAKER
                || (overlap.words.moodAt(hit.token()) == null
                        && hit.term().rank() == Term.Rank.ANCHOR
                        && !overlap.words.polarity.isDenied(hit.token()));
    }

    /** A lone word counts when the speaker places it in their own life, not when they talk about it. */
    private static boolean isLived(Overlap overlap, Hit hit) {
        Passage words = overlap.words;
        int at = hit.token();
        Clause clause = words.clauseOf(at);
        boolean compound = words.is(at - 1, WordClass.INDEFINITE) && overlap.isForeign(at + 1);
        if ((hit.who() == Subjects.Who.SPEAKER && !compound) || namesOneOfTheFamily(overlap, hit)) {
            return true;
        }
        if (words.is(at + 1, WordClass.POSSESSIVE)
                || (words.is(at - 1, WordClass.INDEFINITE) && at - clause.first() < 2)) {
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
        // One of several plain words, as "plane" in "is afraid of flying on planes", needs more.
        boolean partial = !hit.term().isProper()
                && overlap.coverage() < Support.SOME
                && overlap.statement.terms().stream()
                        .anyMatch(term -> term.rank() == Term.Rank.ANCHOR
                                && term.position() < hit.term().position());
        if (partial) {
            return situated
                    && words.moodAt(at) == null
                    && (clause.hasAny(WordClass.maskOf(WordClass.ONCE, WordClass.STILL)) || !modifies);
        }
        return situated
                || words.hasNear(at, 1, WordClass.I)
                || words.hasNear(at, 1, WordClass.MY)
                || (!modifies
                        && (!words.token(at).isUnspaced()
                                || (at == clause.first() && !hit.term().isProper())));
    }

    /** A child or a pet needs no "my" before its name, nor "son" in a fact about having one. */
    private static boolean namesOneOfTheFamily(Overlap overlap, Hit hit) {
        Token term = hit.term().token();
        Clause clause = overlap.words.clauseOf(hit.token());
        boolean actsByName = term.is(WordClass.NAME_LIKE)
                && !Values.isValue(term)
                && hit.token() == clause.first()
                && clause.size() > 1;
        boolean kin = term.is(WordClass.PERSON)
                && hit.term().position() <= overlap.statement.topic().position() + 3
                && overlap.statement.terms().stream()
                        .noneMatch(other -> other.isProper() && Values.isValue(other.token()));
        return actsByName || kin || hit.term().person() != null;
    }
}
