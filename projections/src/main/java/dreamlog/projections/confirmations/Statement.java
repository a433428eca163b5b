package dreamlog.projections.confirmations;

import dreamlog.projections.language.Quantity;
import dreamlog.projections.language.Token;
import dreamlog.projections.language.WordClass;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One sentence of a claim, taken apart.
 *
 * @param subjects the people it is about; none for "the user" and for things
 * @param aboutUser whether it is about whoever speaks in a private chat
 * @param aboutFamily whether it is about all who live in the home, so that any of them can speak for it
 */
record Statement(
        int claim,
        List<String> subjects,
        boolean aboutUser,
        boolean aboutFamily,
        List<Term> terms,
        double weight,
        boolean negative) {
    /** The index keeps a statement's touched terms in one long. */
    private static final int MOST_TERMS = 48;

    private static final long SPEAKER = WordClass.maskOf(WordClass.USER, WordClass.I, WordClass.MY);

    /** A sentence without a subject of its own goes on about the subject of the one before. */
    static List<Statement> of(int claim, Passage passage, Vocabulary vocabulary) {
        List<Statement> statements = new ArrayList<>(1);
        Statement previous = null;
        int first = 0;
        for (int end = 1; end <= passage.size(); end++) {
            if (end == passage.size()
                    || (end - first > 2
                            && passage.clauseOf(end).sentence()
                                    != passage.clauseOf(end - 1).sentence())) {
                previous = sentence(claim, passage, first, end, vocabulary, previous);
                if (!previous.terms.isEmpty()) {
                    statements.add(previous);
                }
                first = end;
            }
        }
        return statements;
    }

    /** Equal for the same sentence, wherever its claim stands in the list. */
    Statement ofNoClaim() {
        return new Statement(-1, subjects, aboutUser, aboutFamily, terms, weight, negative);
    }

    boolean isPersonal() {
        return aboutUser || aboutFamily || !subjects.isEmpty();
    }

    /** Whether a text that touches these terms is worth reading against this statement. */
    boolean isTouchedBy(long touched, long rare) {
        return (touched & rare) != 0 || Long.bitCount(touched) * 4 >= terms.size() * 3;
    }

    private static Statement sentence(
            int claim, Passage passage, int first, int end, Vocabulary vocabulary, @Nullable Statement previous) {
        List<String> subjects = new ArrayList<>(1);
        List<Term> terms = new ArrayList<>();
        boolean aboutUser = false;
        boolean aboutFamily = false;
        boolean negative = false;

        for (int i = first; i < end && terms.size() < MOST_TERMS; i++) {
            Token token = passage.token(i);
            String person = passage.personAt(i);
            // "Noor's cat Milo" and "the apprentice Yui" are still the opening of the sentence.
            boolean opening = terms.isEmpty()
                    || (terms.size() == 1 && terms.get(0).token().is(WordClass.PERSON));
            boolean surname = token.is(WordClass.NAME_LIKE)
                    && terms.isEmpty()
                    && passage.personAt(i - 1) != null
                    && !passage.is(i - 1, WordClass.OWNER)
                    && token.meanings().isEmpty();
            surname |= token.isUnspaced()
                    && terms.isEmpty()
                    && passage.personAt(i - 1) != null
                    && token.is(WordClass.PERSON);
            // "Has a daughter, Mia" ends on the name, which is then the point and not the subject.
            opening &= terms.isEmpty() || (i + 1 < end && passage.clauseIndex(i + 1) == passage.clauseIndex(i));
            aboutUser |= token.isAny(SPEAKER) && opening;
            if (person != null && opening) {
                subjects.add(person);
            } else if (terms.isEmpty() && subjects.isEmpty() && !aboutUser && opensWithFamily(passage, i)) {
                aboutFamily = true;
            } else if (!surname && isTerm(passage, i, first)) {
                boolean denied = passage.polarity.isDenied(i) || passage.polarity.isLacking(i);
                Term term = new Term(
                        token, i, i > first ? passage.token(i - 1) : null, vocabulary.rank(token), person, denied);
                terms.add(term);

                negative |= denied
                        && passage.clauseIndex(i)
                                == passage.clauseIndex(terms.get(0).position());
            }
        }
        boolean headless = subjects.isEmpty()
                && !aboutUser
                && !aboutFamily
                && (passage.is(first, WordClass.THIRD_PERSON) || opensWithVerb(passage, first));
        double weight = rerank(terms, passage);
        if (headless && previous != null) {
            return new Statement(
                    claim, previous.subjects, previous.aboutUser, previous.aboutFamily, terms, weight, negative);
        }
        return new Statement(
                claim,
                subjects,
                aboutUser || (headless && !passage.is(first, WordClass.THIRD_PERSON)),
                aboutFamily,
                terms,
                weight,
                negative);
    }

    /** "The family has a dog" is about its members, where "the family car is red" is about a car. */
    private static boolean opensWithFamily(Passage passage, int at) {
        return (passage.is(at, WordClass.FAMILY) || (at == 0 && passage.is(at, WordClass.WE)))
                && at + 1 < passage.size()
                && !passage.is(at + 1, WordClass.POSSESSIVE)
                && !passage.is(at, WordClass.OWNER)
                && (passage.is(at + 1, WordClass.LIGHT)
                        || passage.is(at + 1, WordClass.STOPWORD)
                        || passage.is(at + 1, WordClass.NEGATION));
    }

    private static boolean isTerm(Passage passage, int at, int first) {
        Token token = passage.token(at);
        Quantity quantity = token.quantity();
        if (quantity != null) {
            boolean stamp = at == first && quantity.kind() == Quantity.Kind.DATE;
            return !stamp && !Quantities.isArticle(token);
        }
        return token.isContent() && !token.isAny(WordClass.maskOf(WordClass.ENDED, WordClass.ONCE));
    }

    private static boolean opensWithVerb(Passage passage, int first) {
        Token token = passage.token(first);
        return token.isAny(WordClass.maskOf(WordClass.NEGATION, WordClass.QUESTION_OPENER))
                || (token.is(WordClass.LIGHT)
                        && !token.is(WordClass.UNIT)
                        && (token.folded().charAt(0) > 0x7F || token.folded().endsWith("s")));
    }

    /** The first word that says what the statement is about. */
    Term topic() {
        for (Term term : terms) {
            if (term.rank() != Term.Rank.QUANTITY && term.rank() != Term.Rank.UNIT) {
                // In 实验室组会 the household word only says whose meeting it is.
                Term next = after(term);
                return next != null
                                && next.rank() == Term.Rank.ANCHOR
                                && term.rank() == Term.Rank.HOUSEHOLD
                                && term.token().isUnspaced()
                        ? next
                        : term;
            }
        }
        return terms.get(0);
    }

    /** The term that stands right after this one in the claim, as "class" does in "pottery class". */
    @Nullable
    Term after(Term term) {
        for (Term next : terms) {
            if (next.position() == term.position() + 1) {
                return next;
            }
        }
        return null;
    }

    /**
     * A name anchors "has a son called Alfie", but not "her son Alfie plays chess", whose point comes
     * after the name. Returns the weight of all terms.
     */
    private static double rerank(List<Term> terms, Passage passage) {
        boolean wordless = terms.size() <= 3
                && terms.stream().noneMatch(term -> term.isWord() || term.rank() == Term.Rank.QUANTITY);
        double weight = 0;
        for (int i = 0; i < terms.size(); i++) {
            Term term = terms.get(i);
            boolean bearer = i == 1
                    && terms.get(0).token().is(WordClass.PERSON)
                    && term.position() == terms.get(0).position() + 1;
            boolean relative = i == 0
                    && terms.size() > 2
                    && term.token().is(WordClass.PERSON)
                    && (passage.is(term.position() - 1, WordClass.OWNER)
                            || passage.is(term.position() - 1, WordClass.POSSESSIVE))
                    && !passage.is(terms.get(1).position() - 1, WordClass.NAMING);
            if ((term.person() != null || bearer || relative)
                    && term.rank() == Term.Rank.ANCHOR
                    && i + 1 < terms.size()
                    && passage.clauseIndex(terms.get(i + 1).position()) == passage.clauseIndex(term.position())
                    && !passage.is(term.position() - 1, WordClass.NAMING)) {
                terms.set(i, term.ranked(Term.Rank.HOUSEHOLD));
            }
            // In "no longer drives" the light verb is all there is.
            if (wordless && (term.rank() == Term.Rank.LIGHT || term.rank() == Term.Rank.HOUSEHOLD)) {
                terms.set(i, term.ranked(Term.Rank.COMMON));
            }
            weight += terms.get(i).rank().weight;
        }
        return weight;
    }
}
