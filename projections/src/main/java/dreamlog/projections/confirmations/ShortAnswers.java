package dreamlog.projections.confirmations;

import dreamlog.projections.language.Meaning;
import dreamlog.projections.language.Quantity;
import dreamlog.projections.language.Token;
import dreamlog.projections.language.WordClass;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a short yes or no against the question or quote that it answers. */
final class ShortAnswers {
    private static final int LONGEST_BARE_ANSWER = 16;
    private static final int LONGEST_QUOTED_STATEMENT = 24;
    private static final long ANSWERS = WordClass.maskOf(WordClass.YES, WordClass.NO);

    private ShortAnswers() {}

    static boolean mayAnswer(Passage words) {
        return words.size() > 0 && (words.token(0).isAny(ANSWERS) || words.size() <= 3);
    }

    static boolean isQuestion(Passage prompt) {
        return prompt.clauses.stream().anyMatch(clause -> prompt.moodAt(clause.first()) == Reason.ASKED);
    }

    static @Nullable Reading read(Statement statement, ParsedUtterance said, Overlap own) {
        Passage prompt = said.prompt();
        Passage words = said.words();
        if (prompt == null || words.size() == 0) {
            return null;
        }
        boolean question = isQuestion(prompt);
        double covered = 0;
        int shared = 0;
        boolean anchored = false;
        boolean flipped = false;
        for (Keyword keyword : statement.keywords()) {
            int at = find(keyword, prompt);
            if (at >= 0) {
                covered += keyword.rarity();
                shared += keyword.rank() == Keyword.Rank.UNIT ? 0 : 1;
                anchored |= keyword.rank() == Keyword.Rank.ANCHOR;
                flipped |= keyword.isWord()
                        && keyword.denied()
                                != ((prompt.polarity.isDenied(at)
                                                && !prompt.token(at).isUnspaced())
                                        || (prompt.polarity.isDenied(at) && keyword.denied()));
            }
        }
        double coverage = covered / statement.weight();
        Keyword rarest = statement.rarest();
        boolean enough = (coverage >= 0.5 && (find(rarest, prompt) >= 0 || coverage >= 0.6))
                || (question && words.size() <= LONGEST_BARE_ANSWER && (anchored || shared >= 2) && coverage >= 0.3)
                || (covered > 0 && own.covers(rarest));
        if (!enough
                || !concernsSubject(statement, prompt, said, own)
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
            boolean brief = words.size() <= LONGEST_BARE_ANSWER;
            boolean passing = words.hasNear(0, 1, WordClass.ONCE) && !words.hasNear(0, 2, WordClass.ENDED);
            boolean stillNot = !yes
                    && statement.negative()
                    && !flipped
                    && !words.hasNear(0, 2, WordClass.CHANGE)
                    && (words.size() == 1 || words.hasNear(0, 1, WordClass.STILL));
            reason = yes != flipped || stillNot
                    ? Reason.ANSWERED_YES
                    : checks && brief && !passing ? Reason.ANSWERED_NO : reason;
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
                    && statement.keywords().stream().anyMatch(keyword -> Quantities.competes(own, keyword, at))) {
                return own.reading(Reason.NEW_NUMBER, i);
            }
        }
        return null;
    }

    private static int find(Keyword keyword, Passage prompt) {
        for (int i = 0; i < prompt.size(); i++) {
            Keyword.Match match = keyword.match(prompt.token(i), prompt.personAt(i));
            if (match == Keyword.Match.SAME
                    || (match == Keyword.Match.HINT
                            && keyword.token().meanings().stream()
                                    .anyMatch(meaning ->
                                            meaning.relation() == Meaning.Relation.KIND && !meaning.head()))) {
                return i;
            }
        }
        return -1;
    }

    private static boolean concernsSubject(Statement statement, Passage prompt, ParsedUtterance said, Overlap own) {
        boolean namesOther = false;
        for (int i = 0; i < prompt.size(); i++) {
            String person = prompt.personAt(i);
            Token word = prompt.token(i);
            if (person != null && statement.subjects().contains(person)) {
                return true;
            }
            boolean foreign = (person != null && !person.equals(said.speaker())) || word.is(WordClass.PERSON);
            namesOther |= foreign
                    && !(word.is(WordClass.ADDRESS) && !own.subjects.isSpokenBySubject())
                    && statement.keywords().stream()
                            .noneMatch(keyword -> keyword.match(word, person) == Keyword.Match.SAME);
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
        for (Keyword keyword : statement.keywords()) {
            Quantity held = keyword.token().quantity();
            if (held != null
                    && held.kind() == Quantity.Kind.NUMBER
                    && held.value() > 24
                    && find(keyword, prompt) < 0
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
