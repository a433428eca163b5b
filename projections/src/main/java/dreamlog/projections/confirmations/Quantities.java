package dreamlog.projections.confirmations;

import dreamlog.projections.language.Meaning;
import dreamlog.projections.language.Quantity;
import dreamlog.projections.language.Token;
import dreamlog.projections.language.WordClass;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds a message that gives another number, day or time in the place of a statement's. */
final class Quantities {
    private static final double WIDEST_RATIO = 3;
    private static final int REACH = 12;

    private Quantities() {}

    /** "One" and 一 are more often articles than numbers. */
    static boolean isArticle(Token token) {
        return token.quantity() != null
                && token.quantity().kind() == Quantity.Kind.NUMBER
                && token.quantity().value() == 1
                && !token.folded().equals("1");
    }

    static @Nullable Candidate newQuantity(Overlap overlap) {
        Hit best = overlap.best();
        if (best == null) {
            return null;
        }
        Passage words = overlap.words;
        Candidate unclear = null;
        for (int i = Math.max(0, best.token() - REACH); i < words.size() && i <= best.token() + REACH; i++) {
            Token word = words.token(i);
            if (word.quantity() == null
                    || isArticle(word)
                    || overlap.isHit(i)
                    || words.polarity.isNegated(i)
                    || overlap.obstacle(i) != null) {
                continue;
            }
            for (Keyword keyword : overlap.statement.keywords()) {
                if (!competes(overlap, keyword, i)) {
                    continue;
                }
                boolean changed = words.hasNear(i, 0, WordClass.CHANGE)
                        || (words.hasNear(best.token(), 1, WordClass.CHANGE) && words.hasNear(i, 1, WordClass.CHANGE));
                boolean passing = words.hasNear(i, 0, WordClass.ONCE) && !(changed && keyword.isTellingNumber());
                if (isKept(overlap, keyword, i, changed) || (passing && !changed)) {
                    continue;
                }
                boolean weekday = word.quantity().kind() == Quantity.Kind.WEEKDAY;
                boolean framed = overlap.wordCoverage() >= 0.6
                        && (weekday
                                ? words.clauseOf(i).has(WordClass.STILL) || overlap.wordCoverage() > 0.9
                                : words.clauseIndex(i) == words.clauseIndex(best.token()) || sharesUnit(overlap, i));
                Keyword counted = overlap.statement.after(keyword);
                int at = i;
                framed |= keyword.isTellingNumber()
                        && overlap.covers(overlap.statement.topic())
                        && words.clauseIndex(i) == words.clauseIndex(best.token())
                        && Math.abs(i - best.token()) <= 3;
                framed |= !weekday
                        && counted != null
                        && counted.isWord()
                        && overlap.has(hit -> hit.token() == at + 1 && hit.isOf(counted));
                if ((changed && !passing) || framed) {
                    return new Candidate(Reason.NEW_NUMBER, i, keyword);
                }
                unclear = !overlap.statement.isPersonal()
                                && overlap.has(hit -> words.clauseIndex(hit.token()) == words.clauseIndex(at))
                        ? new Candidate(Reason.UNCLEAR, i)
                        : null;
            }
        }
        return unclear;
    }

    static boolean competes(Overlap overlap, Keyword keyword, int at) {
        Quantity held = keyword.token().quantity();
        Quantity given = overlap.words.token(at).quantity();
        if (held == null || given == null || keyword.isPartOfAName()) {
            return false;
        }
        if (held.kind() == Quantity.Kind.TIME && given.kind() == Quantity.Kind.NUMBER) {
            return given.value() <= 24 && !hasForeignUnit(overlap, at);
        }
        if (held.kind() == Quantity.Kind.NUMBER && given.kind() == Quantity.Kind.TIME) {
            return held.value() <= 12;
        }
        if (held.kind() != Quantity.Kind.NUMBER || given.kind() != held.kind()) {
            return held.kind() == given.kind();
        }
        double ratio = Math.max(held.value(), given.value()) / Math.max(Math.min(held.value(), given.value()), 0.01);
        return (ratio <= WIDEST_RATIO || (sharesUnit(overlap, at) && ratio <= 2 * WIDEST_RATIO))
                && !hasForeignUnit(overlap, at);
    }

    /** Whether the message repeats the old value too, without withdrawing it. */
    private static boolean isKept(Overlap overlap, Keyword keyword, int at, boolean changed) {
        Passage words = overlap.words;
        Quantity.Kind kind = Objects.requireNonNull(keyword.token().quantity()).kind();
        return overlap.has(hit -> {
            Quantity repeated = hit.keyword().token().quantity();
            boolean same =
                    hit.isOf(keyword) || (kind == Quantity.Kind.WEEKDAY && repeated != null && repeated.kind() == kind);
            boolean superseded = changed
                    && words.clauseOf(at).has(WordClass.CHANGE)
                    && !words.clauseOf(hit.token()).has(WordClass.STILL);
            return same && !words.polarity.isDenied(hit.token()) && !superseded;
        });
    }

    private static boolean sharesUnit(Overlap overlap, int at) {
        return overlap.has(hit -> hit.token() > at && hit.token() <= at + 2 && hit.match() == Keyword.Match.SAME);
    }

    private static boolean hasForeignUnit(Overlap overlap, int at) {
        return overlap.words.is(at + 1, WordClass.UNIT)
                && !overlap.isHit(at + 1)
                && overlap.words.token(at + 1).meanings().stream()
                        .noneMatch(meaning -> meaning.relation() == Meaning.Relation.KIND);
    }
}
