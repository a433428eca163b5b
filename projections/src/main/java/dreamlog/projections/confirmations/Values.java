package dreamlog.projections.confirmations;

import dreamlog.projections.language.Meaning;
import dreamlog.projections.language.Token;
import dreamlog.projections.language.WordClass;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds a message that gives another place, make or name in the place of a statement's. */
final class Values {

    private Values() {}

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

    /** "On Birch Street" for "on Alder Street": the same frame, with another name in its slot. */
    static @Nullable Reading renamed(Overlap overlap) {
        Passage words = overlap.words;
        for (Term term : overlap.statement.terms()) {
            Token preceding = term.preceding();
            if (preceding == null
                    || !term.token().is(WordClass.NAME_LIKE)
                    || term.denied()
                    || overlap.covers(term)
                    || !preceding.isAny(WordClass.maskOf(WordClass.PREPOSITION, WordClass.NAMING))) {
                continue;
            }
            for (int i = 1; i < words.size(); i++) {
                Token word = words.token(i);
                // German gives every noun a capital, so a listed word is taken for no name.
                boolean name = !word.is(WordClass.LISTED)
                        && (word.is(WordClass.NAME_LIKE) || preceding.is(WordClass.NAMING) || overlap.isHit(i + 1));
                boolean slot = words.token(i - 1).stem().equals(preceding.stem()) && keepsFrame(overlap, term, i);
                if (name
                        && overlap.isForeign(i)
                        && (slot || movesTo(overlap, term, i))
                        && !words.polarity.isDenied(i)
                        && !words.hasNear(i, 0, WordClass.ONCE)
                        && !words.hasNear(i, 0, WordClass.PAST)
                        && overlap.obstacle(i) == null) {
                    return overlap.reading(Reason.NEW_VALUE, i, i);
                }
            }
        }
        return null;
    }

    /** Whether the token's clause has every word that comes before the term in the statement. */
    private static boolean keepsFrame(Overlap overlap, Term term, int at) {
        List<Term> frame = overlap.statement.terms().stream()
                .filter(other -> other.position() < term.position())
                .toList();
        return !frame.isEmpty()
                && frame.stream()
                        .allMatch(other -> overlap.has(hit -> hit.term().position() == other.position()
                                && hit.match() == Term.Match.SAME
                                && overlap.words.clauseIndex(hit.token()) == overlap.words.clauseIndex(at)));
    }

    /** "I moved to Otley": no list knows every town, but the verb says what the name is. */
    private static boolean movesTo(Overlap overlap, Term term, int at) {
        Passage words = overlap.words;
        if (!words.is(at - 1, WordClass.PREPOSITION)
                || !words.is(at - 2, WordClass.CHANGE)
                || words.is(at - 2, WordClass.NEWS)) {
            return false;
        }
        Token verb = words.token(at - 2);
        return overlap.statement.terms().stream()
                .filter(other -> other.position() == term.position() - 2)
                .flatMap(other -> other.token().meanings().stream())
                .anyMatch(meaning ->
                        meaning.relation() == Meaning.Relation.VALUE && meaning.head() && introduces(meaning, verb));
    }
}
