package dreamlog.projections.confirmations;

import dreamlog.projections.language.Meaning;
import dreamlog.projections.language.Quantity;
import dreamlog.projections.language.Token;
import dreamlog.projections.language.WordClass;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds a message that gives another number, day, place or make in the place of a statement's. */
final class Values {
    private static final double WIDEST_RATIO = 3;
    private static final int REACH = 12;

    private Values() {}

    /** "One" and 一 are more often articles than numbers. */
    static boolean isArticle(Token token) {
        return token.quantity() != null
                && token.quantity().kind() == Quantity.Kind.NUMBER
                && token.quantity().value() == 1
                && !token.folded().equals("1");
    }

    static @Nullable Reading newQuantity(Overlap overlap, @Nullable Reason support) {
        Hit best = overlap.best();
        if (best == null || !Support.isOnTopic(overlap)) {
            return null;
        }
        Passage words = overlap.words;
        Reading unclear = null;
        for (int i = Math.max(0, best.token() - REACH); i < words.size() && i <= best.token() + REACH; i++) {
            Token word = words.token(i);
            if (word.quantity() == null
                    || isArticle(word)
                    || overlap.isHit(i)
                    || words.polarity.isNegated(i)
                    || overlap.obstacle(i) != null) {
                continue;
            }
            for (Term term : overlap.statement.terms()) {
                if (!competes(overlap, term, i)) {
                    continue;
                }
                boolean changed = words.hasNear(i, 0, WordClass.CHANGE)
                        || (words.hasNear(best.token(), 1, WordClass.CHANGE) && words.hasNear(i, 1, WordClass.CHANGE));
                boolean passing = words.hasNear(i, 0, WordClass.ONCE) && !(changed && term.isTellingNumber());
                if (isKept(overlap, term, i, changed) || (passing && !changed)) {
                    continue;
                }
                boolean weekday = word.quantity().kind() == Quantity.Kind.WEEKDAY;
                boolean framed = overlap.wordCoverage() >= 0.6
                        && (weekday
                                ? words.clauseOf(i).has(WordClass.STILL) || overlap.wordCoverage() > 0.9
                                : words.clauseIndex(i) == words.clauseIndex(best.token()) || sharesUnit(overlap, i));
                Term counted = overlap.statement.after(term);
                int at = i;
                framed |= term.isTellingNumber()
                        && overlap.covers(overlap.statement.topic())
                        && words.clauseIndex(i) == words.clauseIndex(best.token())
                        && Math.abs(i - best.token()) <= 3;
                framed |= !weekday
                        && counted != null
                        && counted.isWord()
                        && overlap.has(
                                hit -> hit.token() == at + 1 && hit.term().position() == counted.position());
                if ((changed && !passing) || framed) {
                    return overlap.reading(Reason.NEW_NUMBER, i, i);
                }
                unclear = support == Reason.RESTATED && !overlap.statement.isPersonal()
                        ? overlap.reading(Reason.UNCLEAR, i, -1)
                        : null;
            }
        }
        return unclear;
    }

    /** Another member of a list of which only one holds at a time: a town, a make of car, a colour. */
    static @Nullable Reading rival(Overlap overlap) {
        Passage words = overlap.words;
        for (Term term : overlap.statement.terms()) {
            for (Meaning held : term.token().meanings()) {
                if (held.relation() != Meaning.Relation.VALUE || held.head() || term.denied()) {
                    continue;
                }
                for (int i = 0; i < words.size(); i++) {
                    if (isRival(held, words.token(i))
                            && !isHeld(overlap.statement, held, words.token(i))
                            && !words.polarity.isNegated(i)
                            && overlap.obstacle(i) == null
                            && replaces(overlap, term, held, i)) {
                        return overlap.reading(Reason.NEW_VALUE, i, i);
                    }
                }
            }
        }
        return null;
    }

    /**
     * "We get our milk from Dales now": a clause announces a change, keeps the statement's frame, and
     * has a word of its own where one of the statement's is missing.
     */
    static @Nullable Reading displaced(Overlap overlap) {
        Passage words = overlap.words;
        for (Clause clause : words.clauses) {
            if (overlap.statement.negative() || !announcesChange(words, clause)) {
                continue;
            }
            double kept = 0;
            double missing = 0;
            boolean verb = false;
            boolean proper = false;
            for (Term term : overlap.statement.terms()) {
                if (overlap.has(hit -> hit.term().position() == term.position()
                        && hit.match() == Term.Match.SAME
                        && hit.token() >= clause.first()
                        && hit.token() < clause.end())) {
                    if (term.isProper() || term.isTellingNumber()) {
                        return null;
                    }
                    kept += term.rank().weight;
                    verb |= term.rank() == Term.Rank.LIGHT;
                } else if (term.isWord()) {
                    missing += term.rank().weight;
                    proper |= term.isProper();
                }
            }
            boolean stated = overlap.subjects.at(clause.end() - 1) != Subjects.Who.UNSTATED;
            boolean framed = (verb && kept >= 0.8)
                    || (proper
                            && (kept >= 1
                                    || (verb
                                            && stated
                                            && overlap.statement.terms().size() <= 4)))
                    || (!overlap.statement.isPersonal() && kept >= 1.2);
            for (int i = clause.end() - 1; missing > 0 && framed && i >= clause.first(); i--) {
                if (overlap.isForeign(i)
                        && !words.clauseOf(i).has(WordClass.STILL)
                        && !words.clauseOf(i).has(WordClass.ONCE)) {
                    return overlap.reading(Reason.NEW_VALUE, i, i);
                }
            }
        }
        return null;
    }

    private static boolean announcesChange(Passage words, Clause clause) {
        return clause.has(WordClass.CHANGE)
                && words.tokens.subList(clause.first(), clause.end()).stream()
                        .anyMatch(word -> word.is(WordClass.CHANGE) && !word.is(WordClass.NEWS));
    }

    static boolean isValue(Token token) {
        return token.meanings().stream()
                .anyMatch(meaning -> meaning.relation() == Meaning.Relation.VALUE && !meaning.head());
    }

    private static boolean isRival(Meaning held, Token word) {
        for (Meaning meaning : word.meanings()) {
            if (!meaning.head()
                    && meaning.item() != held.item()
                    && meaning.group().equals(held.group())) {
                return true;
            }
        }
        return false;
    }

    /** A statement may hold two values of one list, and a word may be both a value and a term. */
    private static boolean isHeld(Statement statement, Meaning held, Token word) {
        return statement.terms().stream()
                .anyMatch(term -> term.token().stem().equals(word.stem())
                        || (term.match(word, null) == Term.Match.SAME
                                && term.token().meanings().stream()
                                        .anyMatch(meaning -> !meaning.head()
                                                && meaning.group().equals(held.group()))));
    }

    private static boolean introduces(Meaning held, Token word) {
        return word.meanings().stream()
                .anyMatch(meaning -> meaning.head() && meaning.group().equals(held.group()));
    }

    private static boolean replaces(Overlap overlap, Term term, Meaning held, int at) {
        Passage words = overlap.words;
        boolean changed = words.hasNear(at, 0, WordClass.CHANGE);
        if (overlap.has(hit -> hit.term().position() == term.position()
                && hit.match() == Term.Match.SAME
                && !words.polarity.isDenied(hit.token())
                && (!changed || words.clauseIndex(hit.token()) == words.clauseIndex(at)))) {
            return false;
        }
        boolean introduced = false;
        for (int i = Math.max(words.clauseOf(at).first(), at - 4);
                i < words.clauseOf(at).end() && i <= at + 1;
                i++) {
            introduced |= i != at && introduces(held, words.token(i)) && !words.polarity.isNegated(i);
        }
        Subjects.Who who = overlap.subjects.at(at);
        boolean stated = who != Subjects.Who.UNSTATED && who != Subjects.Who.RELATIVE;
        boolean framed = overlap.has(
                hit -> hit.isSameWord() && hit.term().position() != term.position() && Math.abs(hit.token() - at) <= 5);
        boolean attribute = overlap.statement.terms().stream().anyMatch(other -> introduces(held, other.token()))
                || overlap.statement.terms().size() <= 2;
        if (attribute
                && term.isProper()
                && overlap.subjects.isOwned(at)
                && words.is(at - 1, WordClass.MY)
                && !overlap.isForeign(at + 1)) {
            return true;
        }
        if (introduced
                && attribute
                && (stated
                        || announcesChange(words, words.clauseOf(at))
                        || (changed && overlap.statement.isPersonal()))) {
            return term.rank() == Term.Rank.ANCHOR
                    || framed
                    || overlap.statement.terms().size() == 1;
        }
        return framed && (changed || (stated && overlap.coverage() >= 0.5));
    }

    private static boolean competes(Overlap overlap, Term term, int at) {
        Quantity held = term.token().quantity();
        Quantity given = overlap.words.token(at).quantity();
        if (held == null || given == null) {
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
    private static boolean isKept(Overlap overlap, Term term, int at, boolean changed) {
        Passage words = overlap.words;
        Quantity.Kind kind = Objects.requireNonNull(term.token().quantity()).kind();
        return overlap.has(hit -> {
            Quantity repeated = hit.term().token().quantity();
            boolean same = hit.term().position() == term.position()
                    || (kind == Quantity.Kind.WEEKDAY && repeated != null && repeated.kind() == kind);
            boolean superseded = changed
                    && words.clauseOf(at).has(WordClass.CHANGE)
                    && !words.clauseOf(hit.token()).has(WordClass.STILL);
            return same && !words.polarity.isDenied(hit.token()) && !superseded;
        });
    }

    private static boolean sharesUnit(Overlap overlap, int at) {
        return overlap.has(hit -> hit.token() > at && hit.token() <= at + 2 && hit.match() == Term.Match.SAME);
    }

    private static boolean hasForeignUnit(Overlap overlap, int at) {
        return overlap.words.is(at + 1, WordClass.UNIT)
                && !overlap.isHit(at + 1)
                && overlap.words.token(at + 1).meanings().stream()
                        .noneMatch(meaning -> meaning.relation() == Meaning.Relation.KIND);
    }
}
