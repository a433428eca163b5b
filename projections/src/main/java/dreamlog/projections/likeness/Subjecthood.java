package dreamlog.projections.likeness;

import dreamlog.projections.language.Analyzer;
import dreamlog.projections.language.Token;
import dreamlog.projections.language.WordClass;
import dreamlog.projections.language.WordFrequency;
import dreamlog.projections.likeness.Content.Load;
import dreamlog.projections.likeness.Content.Word;
import dreamlog.projections.text.Items;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Whom or what a stretch of an entry is about. Words that two texts share say nothing until that agrees. */
public final class Subjecthood {
    /** "The user's younger sister Ada" names its subject within this many words. */
    private static final int OPENING = 5;

    private static final double NEARLY_THE_SAME = 0.6;

    private Subjecthood() {}

    /** The person that a text opens with. Both lists are empty if it names nobody, or only "the user". */
    private record Person(Set<String> names, Set<String> kin, boolean user, int end) {
        static Person of(Analyzer analyzer, String text) {
            Set<String> names = new HashSet<>();
            Set<String> kin = new HashSet<>();
            boolean user = false;
            int end = 0;
            for (Token token : analyzer.tokens(text).stream().limit(OPENING).toList()) {
                if (token.is(WordClass.PERSON)) {
                    kin.add(Wording.of(analyzer, token.range().of(text))
                            .terms
                            .get(0)
                            .key());
                } else if (token.is(WordClass.USER)) {
                    user = true;
                } else if (token.is(WordClass.GIVEN_NAME)
                        || (token.is(WordClass.NAME_LIKE) && !kin.isEmpty())
                        || (token.is(WordClass.CAPITALISED)
                                && (token.is(WordClass.OWNER) || unheardOf(analyzer, text, token)))) {
                    names.add(token.stem());
                } else if (token.isContent() || token.is(WordClass.PREPOSITION) || token.is(WordClass.INDEFINITE)) {
                    break;
                } else {
                    continue;
                }
                end = token.range().end();
            }
            return new Person(names, kin, user, end);
        }

        /** An English verb that opens a note may be rare too, but it has an ending. */
        private static boolean unheardOf(Analyzer analyzer, String text, Token token) {
            String language = analyzer.languageOf(text);
            return language.equals("en")
                    && token.isContent()
                    && !token.folded().matches(".*(s|ed|ing|ian|ic|ant)")
                    && WordFrequency.of(language).zipf(token.folded()) == 0;
        }

        boolean nobody() {
            return names.isEmpty() && kin.isEmpty() && !user;
        }
    }

    /** The words with which a text opens by naming a person; empty if it does not. */
    public static String opening(Analyzer analyzer, String text) {
        return text.substring(0, Person.of(analyzer, text).end);
    }

    /** Whether a claim has a subject of its own, as "Tea is at five" has, and "Is away on Fridays" and "He is away" have not. */
    public static boolean isASentence(Analyzer analyzer, String claim) {
        List<Token> tokens = analyzer.tokens(claim);
        Padding padding = Padding.of(analyzer.languageOf(claim));
        return padding.articlesIn(claim).stream().anyMatch(article -> article.start() == 0)
                || (!tokens.isEmpty()
                        && tokens.get(0).isContent()
                        && !tokens.get(0).is(WordClass.LIGHT)
                        && padding.copulasIn(claim).stream()
                                .anyMatch(verb -> verb.start() > 0
                                        && verb.start()
                                                <= tokens.get(Math.min(tokens.size(), OPENING - 1) - 1)
                                                        .range()
                                                        .start()));
    }

    /** Whether a claim that gives a name gives that of the one whom the file is about, and says no more. */
    public static boolean namesTheUser(Analyzer analyzer, String claim) {
        List<Token> tokens = analyzer.tokens(claim);
        return tokens.stream().noneMatch(token -> token.is(WordClass.PERSON))
                && Items.of(claim).size() == 1
                && tokens.stream()
                                .filter(token ->
                                        token.isContent() && !token.is(WordClass.CAPITALISED) && !token.isUnspaced())
                                .count()
                        <= 1
                && tokens.size() <= 2 * OPENING;
    }

    /**
     * Whether a claim speaks of somebody else than a fact does, or of another time, or only of a wish.
     *
     * @param context what stands before it in its item, and its headings, the nearest first
     */
    public static boolean differs(Analyzer analyzer, String fact, String claim, List<String> context) {
        Wording said = Wording.of(analyzer, fact);
        Wording stated = Wording.of(analyzer, claim);
        return ofAnotherPerson(analyzer, fact, claim, context)
                || (said.clauses().size() == 1
                        && stated.clauses().size() == 1
                        && (stated.putsInThePast(said)
                                || (stated.has(WordRole.FUTURE) && !said.has(WordRole.FUTURE))
                                || wishes(analyzer, claim) != wishes(analyzer, fact)));
    }

    public static boolean ofAnotherPerson(Analyzer analyzer, String fact, String claim, List<String> context) {
        Person theirs = Stream.concat(Stream.of(claim), context.stream())
                .map(text -> Person.of(analyzer, text))
                .filter(person -> !person.nobody())
                .findFirst()
                .orElse(Person.of(analyzer, ""));
        Person ours = Person.of(analyzer, fact);
        Wording said = Wording.of(analyzer, fact);
        Set<String> stems = analyzer.tokens(fact).stream().map(Token::stem).collect(Collectors.toSet());
        boolean named = !theirs.names.isEmpty() && stems.containsAll(theirs.names);
        boolean possessor = analyzer.tokens(claim).stream().limit(1).anyMatch(token -> token.is(WordClass.OWNER));
        return theirs.kin.isEmpty()
                ? !named && !theirs.names.isEmpty() && !ours.names.isEmpty()
                : theirs.kin.stream().noneMatch(said::has) && (!named || possessor);
    }

    private static boolean wishes(Analyzer analyzer, String text) {
        return analyzer.tokens(text).stream()
                .anyMatch(token -> token.is(WordClass.WISH) && !token.is(WordClass.CONJUNCTION));
    }

    /** Whether a text has each name, number and uncommon word of a fact, apart from the one that it opens with, and denies none of them. */
    public static boolean mayState(Analyzer analyzer, String text, String fact) {
        Content entry = new Content(analyzer, text);
        List<Word> words = new Content(analyzer, fact)
                .words.stream().skip(1).filter(Word::carries).toList();
        return words.stream().anyMatch(entry::has)
                && words.stream()
                        .allMatch(word -> (word.load() == Load.EVERYDAY || entry.has(word))
                                && !entry.turns(word, Stream.of(word)));
    }

    /** Whether a fact names a thing, by a rare word, where the text that otherwise says the same names another. */
    public static boolean ofAnotherThing(Analyzer analyzer, String text, String fact) {
        Content entry = new Content(analyzer, text);
        Content said = new Content(analyzer, fact);
        return said.words.stream().skip(1).anyMatch(word -> word.load() == Load.TELLING && !entry.has(word));
    }

    /** How many telling words of one text the other has. */
    public static int shared(Analyzer analyzer, String text, String other) {
        Content content = new Content(analyzer, other);
        return new Content(analyzer, text)
                .words.stream()
                        .filter(content::has)
                        .mapToInt(word -> word.carries() ? 3 : 1)
                        .sum();
    }

    /** What some words say of which of several near-identical entries they mean. */
    public enum Meant {
        THIS,
        ANOTHER,
        UNTOLD
    }

    /** Entries for several projects differ in a name and a value, so only the name tells which is meant. */
    public static Meant among(Analyzer analyzer, String item, List<String> others, String said) {
        return among(analyzer, others).apply(item, said);
    }

    /** The same for any item and words, with each text analysed once. Thread-unsafe. */
    public static BiFunction<String, String, Meant> among(Analyzer analyzer, List<String> others) {
        Map<String, Content> known = new HashMap<>();
        Function<String, Content> contents = text -> known.computeIfAbsent(text, first -> new Content(analyzer, text));
        return (item, said) -> among(contents, item, others, said);
    }

    private static Meant among(Function<String, Content> contents, String item, List<String> others, String said) {
        Content own = contents.apply(item);
        Content words = contents.apply(said);
        Meant meant = Meant.THIS;
        for (String text : others) {
            Content other = contents.apply(text);
            if (!text.equals(item)
                    && alike(own, other)
                    && alike(other, own)
                    && telltales(own, other).noneMatch(words::has)) {
                if (telltales(other, own).anyMatch(words::has)) {
                    return Meant.ANOTHER;
                }
                meant = Meant.UNTOLD;
            }
        }
        return meant;
    }

    private static boolean alike(Content one, Content other) {
        List<Word> words = one.words.stream().filter(word -> !word.number()).toList();
        return words.stream().filter(other::has).count() >= NEARLY_THE_SAME * words.size()
                && telltales(one, other).anyMatch(word -> !word.number());
    }

    private static Stream<Word> telltales(Content one, Content other) {
        return one.words.stream().filter(word -> word.carries() && !other.has(word));
    }

    /** Whether what a claim stands under names something that another item does not. */
    public static boolean apart(Analyzer analyzer, String scope, String otherItem) {
        Content other = new Content(analyzer, otherItem);
        return new Content(analyzer, scope)
                .words.stream().anyMatch(word -> word.carries() && !word.number() && !other.has(word));
    }
}
