package dreamlog.projections.confirmations;

import dreamlog.projections.language.Quantity;
import dreamlog.projections.language.Token;
import dreamlog.projections.language.WordClass;
import dreamlog.projections.language.WordFrequency;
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
        List<Keyword> keywords,
        double weight,
        boolean negative,
        boolean ended) {
    /** The index keeps a statement's touched keywords in one long. */
    private static final int MOST_KEYWORDS = 48;

    private static final long SPEAKER = WordClass.maskOf(WordClass.USER, WordClass.I, WordClass.MY);

    /** A sentence without a subject of its own goes on about the subject of the one before. */
    static List<Statement> of(int claim, Passage passage, Vocabulary vocabulary, WordFrequency language) {
        List<Statement> statements = new ArrayList<>(1);
        Statement previous = null;
        int first = 0;
        for (int end = 1; end <= passage.size(); end++) {
            if (end == passage.size()
                    || (end - first > 2
                            && passage.clauseOf(end).sentence()
                                    != passage.clauseOf(end - 1).sentence())) {
                previous = sentence(claim, passage, first, end, vocabulary, language, previous);
                if (!previous.keywords.isEmpty()) {
                    statements.add(previous);
                }
                first = end;
            }
        }
        return statements;
    }

    /** "Prefers short answers" is borne out by telling the agent so. */
    boolean isAboutReplies() {
        return isPersonal()
                && keywords.stream().anyMatch(keyword -> keyword.token().is(WordClass.REPLY));
    }

    boolean isPersonal() {
        return aboutUser || aboutFamily || !subjects.isEmpty();
    }

    private static Statement sentence(
            int claim,
            Passage passage,
            int first,
            int end,
            Vocabulary vocabulary,
            WordFrequency language,
            @Nullable Statement previous) {
        List<String> subjects = new ArrayList<>(1);
        List<Keyword> keywords = new ArrayList<>();
        boolean aboutUser = false;
        boolean aboutFamily = false;
        boolean negative = false;

        for (int i = first; i < end && keywords.size() < MOST_KEYWORDS; i++) {
            Token token = passage.token(i);
            String person = passage.personAt(i);
            // "Noor's cat Milo" and "the apprentice Yui" are still the opening of the sentence.
            boolean opening = keywords.isEmpty()
                    || (keywords.size() == 1 && keywords.get(0).token().is(WordClass.PERSON));
            boolean surname = token.is(WordClass.NAME_LIKE)
                    && keywords.isEmpty()
                    && passage.personAt(i - 1) != null
                    && !passage.is(i - 1, WordClass.OWNER)
                    && token.meanings().isEmpty();
            surname |= token.isUnspaced()
                    && keywords.isEmpty()
                    && passage.personAt(i - 1) != null
                    && token.is(WordClass.PERSON);
            // "Has a daughter, Mia" ends on the name, which is then the point and not the subject.
            opening &= keywords.isEmpty() || (i + 1 < end && passage.clauseIndex(i + 1) == passage.clauseIndex(i));
            aboutUser |= token.isAny(SPEAKER) && opening;
            if (person != null && opening) {
                subjects.add(person);
            } else if (keywords.isEmpty() && subjects.isEmpty() && !aboutUser && opensWithFamily(passage, i)) {
                aboutFamily = true;
            } else if (!surname && isKeyword(passage, i, first)) {
                boolean denied = passage.polarity.isDenied(i) || passage.polarity.isLacking(i);
                Keyword.Rank rank = vocabulary.rank(token);
                Keyword keyword = new Keyword(
                        token,
                        i,
                        i > first ? passage.token(i - 1) : null,
                        rank,
                        Vocabulary.rarity(token, rank, language),
                        person,
                        denied,
                        rank != Keyword.Rank.UNIT && vocabulary.isRare(token));
                keywords.add(keyword);

                negative |= denied
                        && passage.clauseIndex(i)
                                == passage.clauseIndex(keywords.get(0).position());
            }
        }
        boolean headless = subjects.isEmpty()
                && !aboutUser
                && !aboutFamily
                && (passage.is(first, WordClass.THIRD_PERSON) || opensWithVerb(passage, first));
        double weight = rerank(keywords, passage);
        boolean ended = negative && passage.polarity.isEnded(keywords.get(0).position());
        if (headless && previous != null) {
            subjects = previous.subjects;
            aboutUser = previous.aboutUser;
            aboutFamily = previous.aboutFamily;
        } else if (headless) {
            aboutUser = !passage.is(first, WordClass.THIRD_PERSON);
        }
        return new Statement(claim, subjects, aboutUser, aboutFamily, keywords, weight, negative, ended);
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

    private static boolean isKeyword(Passage passage, int at, int first) {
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

    /** The keyword that says most; of equals the last, since a sentence tends to end on its point. */
    Keyword rarest() {
        return keywords.stream()
                .reduce((held, next) -> next.rarity() >= held.rarity() ? next : held)
                .orElseThrow();
    }

    /** The first word that says what the statement is about. */
    Keyword topic() {
        for (Keyword keyword : keywords) {
            if (keyword.rank() != Keyword.Rank.QUANTITY && keyword.rank() != Keyword.Rank.UNIT) {
                // In 实验室组会 the household word only says whose meeting it is.
                Keyword next = after(keyword);
                return next != null
                                && next.rank() == Keyword.Rank.ANCHOR
                                && keyword.rank() == Keyword.Rank.HOUSEHOLD
                                && keyword.token().isUnspaced()
                        ? next
                        : keyword;
            }
        }
        return keywords.get(0);
    }

    boolean isInCompound(Keyword keyword) {
        return keyword.token().isLatin()
                && keywords.stream()
                        .anyMatch(other -> other.isWord() && Math.abs(other.position() - keyword.position()) == 1);
    }

    /** The keyword that stands right after this one in the claim, as "class" does in "pottery class". */
    @Nullable
    Keyword after(Keyword keyword) {
        for (Keyword next : keywords) {
            if (next.position() == keyword.position() + 1) {
                return next;
            }
        }
        return null;
    }

    /**
     * A name anchors "has a son called Alfie", but not "her son Alfie plays chess", whose point comes
     * after the name. Returns the weight of all keywords.
     */
    private static double rerank(List<Keyword> keywords, Passage passage) {
        boolean wordless = keywords.size() <= 3
                && keywords.stream().noneMatch(keyword -> keyword.isWord() || keyword.rank() == Keyword.Rank.QUANTITY);
        double weight = 0;
        for (int i = 0; i < keywords.size(); i++) {
            Keyword keyword = keywords.get(i);
            boolean bearer = i == 1
                    && keywords.get(0).token().is(WordClass.PERSON)
                    && keyword.position() == keywords.get(0).position() + 1;
            boolean relative = i == 0
                    && keywords.size() > 2
                    && keyword.token().is(WordClass.PERSON)
                    && (passage.is(keyword.position() - 1, WordClass.OWNER)
                            || passage.is(keyword.position() - 1, WordClass.POSSESSIVE))
                    && !passage.is(keywords.get(1).position() - 1, WordClass.NAMING);
            if ((keyword.person() != null || bearer || relative)
                    && keyword.rank() == Keyword.Rank.ANCHOR
                    && i + 1 < keywords.size()
                    && passage.clauseIndex(keywords.get(i + 1).position()) == passage.clauseIndex(keyword.position())
                    && !passage.is(keyword.position() - 1, WordClass.NAMING)) {
                keywords.set(i, keyword.ranked(Keyword.Rank.HOUSEHOLD));
            }
            // In "no longer drives" the light verb is all there is.
            if (wordless && (keyword.rank() == Keyword.Rank.LIGHT || keyword.rank() == Keyword.Rank.HOUSEHOLD)) {
                keywords.set(i, keyword.ranked(Keyword.Rank.COMMON));
            }
            weight += keywords.get(i).rarity();
        }
        return weight;
    }
}
