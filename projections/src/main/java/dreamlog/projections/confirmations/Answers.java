package dreamlog.projections.confirmations;

import dreamlog.projections.language.Meaning;
import dreamlog.projections.language.Quantity;
import dreamlog.projections.language.Token;
import dreamlog.projections.language.WordClass;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a short yes or no against the question or quote that it answers. */
final class Answers {
    private static final int LONGEST_BARE_ANSWER = 16;
    private static final int LONGEST_QUOTED_STATEMENT = 24;
    private static final long ANSWERS = WordClass.maskOf(WordClass.YES, WordClass.NO);

    private Answers() {}

    static boolean mayAnswer(Passage words) {
        return words.size() > 0 && (words.token(0).isAny(ANSWERS) || words.size() <= 3);
    }

    static boolean isQuestion(Passage prompt) {
        for (Clause clause : prompt.clauses) {
            if (prompt.moodAt(clause.first()) == Reason.ASKED) {
                return true;
            }
        }
        return false;
    }

    static @Nullable Reading read(Statement statement, Turn turn, Overlap own) {
        Passage prompt = turn.prompt();
        Passage words = turn.words();
        if (prompt == null || words.size() == 0) {
            return null;
        }
        boolean question = isQuestion(prompt);
        double covered = 0;
        int shared = 0;
        boolean anchored = false;
        boolean flipped = false;
        for (Term term : statement.terms()) {
            int at = find(term, prompt);
            if (at >= 0) {
                covered += term.rank().weight;
                shared += term.rank() == Term.Rank.UNIT ? 0 : 1;
                anchored |= term.rank() == Term.Rank.ANCHOR;
                flipped |= term.isWord()
                        && term.denied()
                                != ((prompt.polarity.isDenied(at)
                                                && !prompt.token(at).isUnspaced())
                                        || (prompt.polarity.isDenied(at) && term.denied()));
            }
        }
        double coverage = covered / statement.weight();
        boolean enough = coverage >= 0.5
                || (question && (anchored || shared >= 2) && coverage >= 0.2)
                || (covered > 0 && own.has(Hit::isAnchor));
        if (!enough
                || !concernsSubject(statement, prompt, turn, own)
                || (!question && prompt.size() > LONGEST_QUOTED_STATEMENT)) {
            return null;
        }
        Boolean yes = answer(words, prompt, question);
        Reading amended = statement.negative() || (!question && words.size() > LONGEST_BARE_ANSWER)
                ? null
                : amendment(statement, own);
        if (amended != null) {
            return amended;
        }
        Reason reason = Reason.QUOTE_ONLY;
        if (yes != null && !hasOtherQuantity(statement, prompt)) {
            // "No" to "shall I book the usual lane?" declines an offer and denies nothing.
            boolean checks = (coverage >= 0.5 && !isOffer(prompt))
                    || words.hasNear(0, 2, WordClass.ENDED)
                    || prompt.clauses.stream().anyMatch(clause -> clause.has(WordClass.STILL));
            boolean passing = words.hasNear(0, 1, WordClass.ONCE) && !words.hasNear(0, 2, WordClass.ENDED);
            boolean stillNot = !yes
                    && statement.negative()
                    && !flipped
                    && !words.hasNear(0, 2, WordClass.CHANGE)
                    && (words.size() == 1 || words.hasNear(0, 1, WordClass.STILL));
            reason =
                    yes != flipped || stillNot ? Reason.ANSWERED_YES : checks && !passing ? Reason.ANSWERED_NO : reason;
        }
        return new Reading(reason, words.clauseRange(0), List.of(words.token(0).range()), null);
    }

    /** "Now 1500", or "yes, but on Fridays now". */
    private static @Nullable Reading amendment(Statement statement, Overlap own) {
        for (int i = 0; i < own.words.size(); i++) {
            int at = i;
            Quantity given = own.words.token(i).quantity();
            if (given != null
                    && !own.isHit(i)
                    && !Quantities.isArticle(own.words.token(i))
                    && own.words.moodAt(i) == null
                    && !own.isForeign(i + 1)
                    && own.words.hasNear(i, 0, WordClass.CHANGE)
                    && statement.terms().stream().anyMatch(term -> Quantities.competes(own, term, at))) {
                return own.reading(Reason.NEW_NUMBER, i, i);
            }
        }
        return null;
    }

    private static int find(Term term, Passage prompt) {
        for (int i = 0; i < prompt.size(); i++) {
            Term.Match match = term.match(prompt.token(i), prompt.personAt(i));
            if (match == Term.Match.SAME
                    || (match == Term.Match.HINT
                            && term.token().meanings().stream()
                                    .anyMatch(meaning ->
                                            meaning.relation() == Meaning.Relation.KIND && !meaning.head()))) {
                return i;
            }
        }
        return -1;
    }

    private static boolean concernsSubject(Statement statement, Passage prompt, Turn turn, Overlap own) {
        boolean namesOther = false;
        for (int i = 0; i < prompt.size(); i++) {
            String person = prompt.personAt(i);
            Token word = prompt.token(i);
            if (person != null && statement.subjects().contains(person)) {
                return true;
            }
            boolean foreign = (person != null && !person.equals(turn.speaker())) || word.is(WordClass.PERSON);
            namesOther |= foreign
                    && !(word.is(WordClass.ADDRESS) && !own.subjects.isSpokenBySubject())
                    && statement.terms().stream().noneMatch(term -> term.match(word, person) == Term.Match.SAME);
            if (word.is(WordClass.ADDRESS) && !own.subjects.isSpokenBySubject()) {
                return true;
            }
        }
        return !statement.isPersonal() || (own.subjects.isSpokenBySubject() && !namesOther);
    }

    private static boolean isOffer(Passage prompt) {
        return prompt.clauses.stream()
                .anyMatch(clause -> prompt.moodAt(clause.first()) != null
                        && clause.hasAny(WordClass.maskOf(WordClass.I, WordClass.ME, WordClass.REQUEST)));
    }

    private static boolean hasOtherQuantity(Statement statement, Passage prompt) {
        for (Term term : statement.terms()) {
            Quantity held = term.token().quantity();
            if (held != null
                    && held.kind() == Quantity.Kind.NUMBER
                    && held.value() > 24
                    && find(term, prompt) < 0
                    && prompt.tokens.stream()
                            .anyMatch(word -> word.quantity() != null
                                    && word.quantity().kind() == held.kind()
                                    && word.quantity().value() > 24)) {
                return true;
            }
        }
        return false;
    }

    /** True for yes, false for no, null for anything else. */
    private static @Nullable Boolean answer(Passage words, Passage prompt, boolean question) {
        Token first = words.token(0);
        Clause opening = words.clauses.get(0);
        if (opening.asked()
                || words.hasNear(0, 1, WordClass.HEARSAY)
                || (!question && words.hasNear(0, 2, WordClass.THANKS))) {
            return null;
        }
        boolean brief = words.size() <= LONGEST_BARE_ANSWER;
        if (first.is(WordClass.NO)
                || (opening.size() == 1 && first.is(WordClass.NEGATION))
                || (brief && words.polarity.isEnded(opening.end() - 1))) {
            // "No, still the same" answers "has it changed?".
            return brief && words.size() > 1 && words.is(1, WordClass.STILL) && words.is(1, WordClass.YES);
        }
        if (first.is(WordClass.YES)
                || (question && brief && opening.has(WordClass.YES) && !opening.has(WordClass.NEGATION))) {
            return (brief && words.hasNear(0, 2, WordClass.ENDED)) ? null : Boolean.TRUE;
        }
        if (question && brief && words.hasNear(0, 2, WordClass.ENDED)) {
            return false;
        }
        // Many languages answer by repeating the question's verb: "去", "хожу".
        int last = opening.end() - 1;
        int verb = first.is(WordClass.NEGATION) ? Math.min(1, last) : 0;
        boolean echo = question
                && opening.size() <= 3
                && words.token(verb).isContent()
                && prompt.tokens.stream()
                        .anyMatch(word -> word.stem().equals(words.token(verb).stem()));
        return echo ? Boolean.valueOf(!words.polarity.isNegated(verb)) : null;
    }
}
