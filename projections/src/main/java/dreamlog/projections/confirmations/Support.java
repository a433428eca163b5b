package dreamlog.projections.confirmations;

import dreamlog.projections.language.WordClass;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Whether a message shares enough with a statement to be about it. */
final class Support {
    static final double MOST = 0.6;
    static final double HALF = 0.5;
    static final double SOME = 0.33;

    private static final int NEARBY = 5;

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
        return overlap.subjects.isSpokenBySubject()
                        && (best.who() != Subjects.Who.NAMED
                                || overlap.words.clauseOf(best.token()).has(WordClass.I))
                ? SpeakerSupport.of(overlap)
                : ofNamed(overlap, best);
    }

    /** Whether it is at least on the statement's topic, which is enough beside a word of change. */
    static boolean isOnTopic(Overlap overlap) {
        if (hasOwnSubject(overlap)) {
            return false;
        }
        boolean withdrawn = overlap.has(hit -> hit.term().rank() == Term.Rank.QUANTITY
                && hit.who() != Subjects.Who.UNSTATED
                && overlap.words.polarity.isEnded(hit.token()));
        return withdrawn
                || overlap.has(Hit::isAnchor)
                || (overlap.has(Hit::isSameWord) && overlap.wordCoverage() >= SOME)
                || overlap.wordCoverage() >= HALF
                || (overlap.coverage() >= SOME
                        && (overlap.covers(overlap.statement.topic())
                                || overlap.has(hit -> hit.who() == Subjects.Who.NAMED)));
    }

    private static @Nullable Reason ofThing(Overlap overlap) {
        double coverage = overlap.coverage();
        List<Term> terms = overlap.statement.terms();
        int words = overlap.count(hit -> hit.term().rank() != Term.Rank.UNIT);
        boolean ours = overlap.has(hit -> hit.who() == Subjects.Who.HOUSEHOLD) || isHabit(overlap);
        boolean telling = overlap.has(hit -> hit.term().isTellingNumber());
        boolean valued = overlap.has(hit -> hit.term().rank() == Term.Rank.QUANTITY);
        boolean needsValue = terms.stream().anyMatch(term -> term.rank() == Term.Rank.QUANTITY);
        int anchors = overlap.count(Hit::isAnchor);
        if (telling && (anchors > 0 || (words >= 2 && (ours || overlap.covers(overlap.statement.topic()))))) {
            return coverage >= 0.3 ? Reason.RESTATED : null;
        }
        // A sum such as 1150 hardly recurs by chance beside a word of the same statement.
        if (overlap.has(sum -> sum.term().isTellingNumber()
                        && overlap.has(word -> word.isSameWord()
                                && overlap.words.clauseIndex(word.token()) == overlap.words.clauseIndex(sum.token())))
                && coverage >= 0.4) {
            return Reason.RESTATED;
        }
        boolean predicated = coverage >= HALF
                && words >= 3
                && overlap.has(hit -> hit.term().rank() == Term.Rank.LIGHT)
                && isTogether(overlap);
        if (predicated) {
            return Reason.RESTATED;
        }
        if (!ours && anchors < 2 && !overlap.covers(overlap.statement.topic()) && !(anchors == 1 && coverage >= 0.7)) {
            return null;
        }
        double needed = ours ? 0.4 : needsValue && !valued ? 0.75 : MOST;
        boolean whole = ours && coverage > 0.7;
        if ((words >= 2 || whole)
                && coverage >= needed
                && overlap.has(hit -> hit.term().isWord())
                && (ours || isTogether(overlap))) {
            return Reason.RESTATED;
        }
        return overlap.has(hit -> hit.isAnchor() && hit.owned()) && coverage >= SOME ? Reason.PRESUPPOSED : null;
    }

    private static @Nullable Reason ofNamed(Overlap overlap, Hit best) {
        double coverage = overlap.coverage();
        Clause clause = overlap.words.clauseOf(best.token());
        boolean attached = clause.has(WordClass.THIRD_PERSON)
                || best.who() == Subjects.Who.RELATIVE
                || (overlap.count(Hit::isSameWord) >= 2 && isTogether(overlap) && coverage > 0.8);
        for (int i = clause.first(); i < clause.end() && i < best.token() + 20; i++) {
            attached |= overlap.words.personAt(i) != null;
        }
        // "Credit to Ilya, he remembered the card": the matches lie in different statements.
        attached &= coverage > 0.9
                || overlap.words.personAt(clause.first()) != null
                || best.owned()
                || overlap.count(Hit::isSameWord) < 2
                || overlap.count(hit ->
                                overlap.words.clauseIndex(hit.token()) == overlap.words.clauseIndex(best.token()))
                        >= 2;
        attached &= (coverage > 0.7 && overlap.count(Hit::isAnchor) > 1) || !isOutnumbered(overlap, best);
        boolean distinctive = overlap.statement.terms().stream().anyMatch(term -> term.rank() == Term.Rank.ANCHOR);
        boolean weighty = overlap.has(hit -> (distinctive
                        ? hit.term().rank() == Term.Rank.ANCHOR
                        : hit.term().isWord())
                || hit.term().isTellingNumber());
        if (attached
                && weighty
                && coverage >= (best.who() == Subjects.Who.RELATIVE ? MOST : HALF)
                && (isTogether(overlap) || coverage > 0.9 || (coverage > MOST && overlap.count(Hit::isSameWord) > 2))) {
            return Reason.RESTATED;
        }
        boolean anchored = overlap.has(hit -> hit.isAnchor()
                && (hit.owned()
                        || (coverage >= SOME
                                && hit.who() == Subjects.Who.NAMED
                                && !overlap.isForeign(hit.token() + 1)
                                && isTogether(overlap))));
        return attached && anchored ? Reason.PRESUPPOSED : null;
    }

    /** Whether the matches make one statement, and are not strewn among the words of others. */
    static boolean isTogether(Overlap overlap) {
        int foreign = 0;
        int first = overlap.words.clauseOf(overlap.hits.get(0).token()).first();
        int last = overlap.hits.stream()
                .filter(hit -> hit.match() == Term.Match.SAME)
                .mapToInt(Hit::token)
                .max()
                .orElse(overlap.hits.get(0).token());
        for (int i = Math.max(first, overlap.hits.get(0).token() - 3);
                i <= last + 1 && i < overlap.words.clauseOf(last).end();
                i++) {
            int clause = overlap.words.clauseIndex(i);
            boolean shared = overlap.has(hit -> overlap.words.clauseIndex(hit.token()) == clause);
            foreign += shared && overlap.isForeign(i) ? 1 : 0;
        }
        return foreign
                <= overlap.count(hit -> hit.term().isWord() || hit.term().isTellingNumber())
                        + (overlap.coverage() > 0.9 ? 1 : 0);
    }

    static boolean isHabit(Overlap overlap) {
        return overlap.has(hit -> overlap.words.clauseOf(hit.token()).has(WordClass.STILL));
    }

    /** "The car park takes no cash": the statement's predicate follows some other noun. */
    private static boolean hasOwnSubject(Overlap overlap) {
        if (overlap.hits.isEmpty() || overlap.has(hit -> hit.who() != Subjects.Who.UNSTATED)) {
            return false;
        }
        Hit first = overlap.hits.get(0);
        Term topic = overlap.statement.topic();
        boolean predicate = first.term().rank() == Term.Rank.LIGHT
                || (overlap.statement.terms().size() == 1
                        && first.isAnchor()
                        && overlap.words.is(first.token() - 1, WordClass.STOPWORD)
                        && !overlap.words.is(first.token() - 2, WordClass.PREPOSITION)
                        && !first.term().isProper());
        // "Juice on the shirt" mentions the shirt without being about it.
        boolean leads = overlap.has(hit -> hit.term().position() == topic.position()
                && hit.match() == Term.Match.SAME
                && (!isGoverned(overlap.words, hit.token()) || isHabit(overlap)));
        if (overlap.statement.isPersonal() ? !predicate : leads) {
            return false;
        }
        Passage words = overlap.words;
        for (int i = words.clauseOf(first.token()).first(); i < first.token(); i++) {
            if (overlap.isForeign(i)
                    && !overlap.has(hit -> hit.term().isTellingNumber())
                    && !words.is(i - 1, WordClass.PREPOSITION)
                    && (overlap.count(Hit::isAnchor) < 2 || overlap.covers(topic))) {
                return true;
            }
        }
        return false;
    }

    private static boolean isGoverned(Passage words, int token) {
        return words.is(token - 1, WordClass.PREPOSITION)
                || (words.is(token - 2, WordClass.PREPOSITION)
                        && !words.token(token - 1).isContent());
    }

    /** One shared word in a clause full of others is about those others. */
    private static boolean isOutnumbered(Overlap overlap, Hit best) {
        Clause clause = overlap.words.clauseOf(best.token());
        int foreign = 0;
        for (int i = Math.max(clause.first(), best.token() - NEARBY);
                i < clause.end() && i <= best.token() + NEARBY;
                i++) {
            foreign += overlap.isForeign(i) ? 1 : 0;
        }
        return !best.owned()
                && foreign
                        > overlap.count(hit ->
                                overlap.words.clauseIndex(hit.token()) == overlap.words.clauseIndex(best.token()));
    }
}
