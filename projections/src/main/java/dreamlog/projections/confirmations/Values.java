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
    static @Nullable Candidate rival(Overlap overlap) {
        Passage words = overlap.words;
        for (Keyword keyword : overlap.statement.keywords()) {
            for (Meaning held : keyword.token().meanings()) {
                if (held.relation() != Meaning.Relation.VALUE || held.head() || keyword.denied()) {
                    continue;
                }
                for (int i = 0; i < words.size(); i++) {
                    if (isRival(held, words.token(i))
                            && !isHeld(overlap.statement, held, words.token(i))
                            && !words.polarity.isNegated(i)
                            && overlap.obstacle(i) == null
                            && replaces(overlap, keyword, held, i)) {
                        return new Candidate(Reason.NEW_VALUE, i, keyword);
                    }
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

    /** A statement may hold two values of one list, and a word may be both a value and a keyword. */
    private static boolean isHeld(Statement statement, Meaning held, Token word) {
        return statement.keywords().stream()
                .anyMatch(keyword -> keyword.token().stem().equals(word.stem())
                        || (keyword.match(word, null) == Keyword.Match.SAME
                                && keyword.token().meanings().stream()
                                        .anyMatch(meaning -> !meaning.head()
                                                && meaning.group().equals(held.group()))));
    }

    private static boolean introduces(Meaning held, Token word) {
        return word.meanings().stream()
                .anyMatch(meaning -> meaning.head() && meaning.group().equals(held.group()));
    }

    private static boolean replaces(Overlap overlap, Keyword keyword, Meaning held, int at) {
        Passage words = overlap.words;
        boolean changed = words.hasNear(at, 0, WordClass.CHANGE);
        if (overlap.has(hit -> hit.isOf(keyword)
                && hit.match() == Keyword.Match.SAME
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
        boolean framed = overlap.has(hit -> hit.isSameWord() && !hit.isOf(keyword) && Math.abs(hit.token() - at) <= 5);
        boolean attribute = overlap.statement.keywords().stream().anyMatch(other -> introduces(held, other.token()))
                || overlap.statement.keywords().size() == 1;
        if (attribute
                && keyword.isProper()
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
            return keyword.rank() == Keyword.Rank.ANCHOR
                    || framed
                    || overlap.statement.keywords().size() == 1;
        }
        return framed && (changed || (stated && overlap.coverage() >= 0.5));
    }

    /** "On Birch Street" for "on Alder Street": the same frame, with another name in its slot. */
    static @Nullable Candidate renamed(Overlap overlap) {
        Passage words = overlap.words;
        for (Keyword keyword : overlap.statement.keywords()) {
            Token preceding = keyword.preceding();
            if (preceding == null
                    || !keyword.token().is(WordClass.NAME_LIKE)
                    || keyword.denied()
                    || overlap.covers(keyword)
                    || !preceding.isAny(WordClass.maskOf(WordClass.PREPOSITION, WordClass.NAMING))) {
                continue;
            }
            for (int i = 1; i < words.size(); i++) {
                Token word = words.token(i);
                // German gives every noun a capital, so a listed word is taken for no name.
                boolean name = !word.is(WordClass.LISTED)
                        && (word.is(WordClass.NAME_LIKE) || preceding.is(WordClass.NAMING) || overlap.isHit(i + 1));
                boolean slot = words.token(i - 1).stem().equals(preceding.stem()) && keepsFrame(overlap, keyword, i);
                if (name
                        && overlap.isForeign(i)
                        && (slot || movesTo(overlap, keyword, i))
                        && !words.polarity.isDenied(i)
                        && !words.hasNear(i, 0, WordClass.ONCE)
                        && !words.hasNear(i, 0, WordClass.PAST)
                        && overlap.obstacle(i) == null) {
                    return new Candidate(Reason.NEW_VALUE, i, keyword);
                }
            }
        }
        return null;
    }

    /** Whether the token's clause has every word that comes before the keyword in the statement. */
    private static boolean keepsFrame(Overlap overlap, Keyword keyword, int at) {
        List<Keyword> frame = overlap.statement.keywords().stream()
                .filter(other -> other.position() < keyword.position())
                .toList();
        return !frame.isEmpty()
                && frame.stream()
                        .allMatch(other -> overlap.has(hit -> hit.isOf(other)
                                && hit.match() == Keyword.Match.SAME
                                && overlap.words.clauseIndex(hit.token()) == overlap.words.clauseIndex(at)));
    }

    /** "I moved to Otley": no list knows every town, but the verb says what the name is. */
    private static boolean movesTo(Overlap overlap, Keyword keyword, int at) {
        Passage words = overlap.words;
        if (!words.is(at - 1, WordClass.PREPOSITION)
                || !words.is(at - 2, WordClass.CHANGE)
                || words.is(at - 2, WordClass.NEWS)) {
            return false;
        }
        Token verb = words.token(at - 2);
        return overlap.statement.keywords().stream()
                .filter(other -> other.position() == keyword.position() - 2)
                .flatMap(other -> other.token().meanings().stream())
                .anyMatch(meaning ->
                        meaning.relation() == Meaning.Relation.VALUE && meaning.head() && introduces(meaning, verb));
    }
}
