package dreamlog.projections.reading.model;

import dreamlog.projections.language.Analyzer;
import dreamlog.projections.language.PhraseList;
import dreamlog.projections.language.Range;
import dreamlog.projections.language.Token;
import dreamlog.projections.language.WordClass;
import dreamlog.projections.search.Search;
import java.lang.Character.UnicodeScript;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The ways in which a small model gets a true quote, or its own wording, wrong. */
record Slips(Analyzer analyzer) {
    private static final long DENYING =
            WordClass.maskOf(WordClass.NEGATION, WordClass.NEGATION_AFTER, WordClass.NEGATED_FORM);
    private static final long ENDING = DENYING | WordClass.maskOf(WordClass.WITHOUT, WordClass.ENDED, WordClass.NO);
    private static final long ANSWERING = WordClass.maskOf(WordClass.YES, WordClass.NO, WordClass.NUMBER);
    private static final Pattern CLAUSE_END = Pattern.compile("[\\n.,;:!?()—–，。；：！？]| - ");
    private static final Pattern FORMER = Pattern.compile(PhraseList.anyOf(Analyzer.languages(), "times", "former"));
    private static final Map<String, Pattern> RELATIVE = new ConcurrentHashMap<>();

    /** Whether it holds no word of its own and is not the whole message, which may be a short answer. */
    boolean saysNothing(String message, Range quote) {
        List<Token> all = analyzer.tokens(message);
        List<Token> quoted = all.stream()
                .filter(word ->
                        word.range().start() >= quote.start() && word.range().end() <= quote.end())
                .toList();
        return quoted.size() < all.size()
                && quoted.size() < 3
                && !Analyzer.mayBeUnspaced(quote.of(message))
                && quoted.stream()
                        .noneMatch(word -> word.isContent() || word.quantity() != null || word.isAny(ANSWERING));
    }

    /** Whether the quote leaves off the "not" or "used to" that governs it, and the text lacks it too. */
    boolean turnsRound(String message, Range quote, String text) {
        String[] clauses = CLAUSE_END.split(message.substring(Math.max(0, quote.start() - 80), quote.start()), -1);
        String before = clauses[clauses.length - 1];

        boolean denied = false;
        for (Token word : analyzer.tokens(before)) {
            if (word.isAny(DENYING)) {
                denied = true;
            } else if ((word.isContent() && !word.is(WordClass.ENDED))
                    || word.is(WordClass.CONJUNCTION)
                    || word.is(WordClass.AND)
                    || word.is(WordClass.I)) {
                denied = false;
            }
        }
        List<Token> after = analyzer.tokens(CLAUSE_END.split(message.substring(quote.end()), 2)[0]);
        denied |= after.size() == 1 && after.get(0).isAny(DENYING);
        boolean former = FORMER.matcher(before)
                .results()
                .anyMatch(found -> before.substring(found.end()).isBlank());
        List<Token> words = analyzer.tokens(text);
        return (denied || former)
                && !FORMER.matcher(text).find()
                && words.stream().noneMatch(word -> word.isAny(ENDING) || (former && word.is(WordClass.PAST)))
                && addsNoVerb(quote.of(message), words);
    }

    /** "Avoids pork" has its own way of saying no. "Eats pork" only repeats the quote. */
    private boolean addsNoVerb(String quote, List<Token> text) {
        Set<String> quoted = analyzer.tokens(quote).stream().map(Search::keyOf).collect(Collectors.toSet());
        return text.stream()
                .skip(1)
                .filter(Token::isContent)
                .findFirst()
                .filter(first -> quoted.contains(Search.keyOf(first)))
                .isPresent();
    }

    /** A capital within the text marks a title, such as "The Day After Tomorrow". */
    boolean keepsARelativeDate(String text) {
        return RELATIVE.computeIfAbsent(
                        analyzer.languageOf(text),
                        language -> Pattern.compile(PhraseList.anyOf(List.of(language), "times", "relative")))
                .matcher(text)
                .results()
                .anyMatch(date -> date.start() == 0 || !Character.isUpperCase(text.charAt(date.start())));
    }

    /** Whether most of its letters are of scripts that the person did not use. Names count for nothing. */
    static boolean foreign(String text, String said, Collection<String> names) {
        Set<UnicodeScript> used = scriptsOf(said).collect(Collectors.toSet());
        List<UnicodeScript> letters = scriptsOf(names.stream().reduce(text, (rest, name) -> rest.replace(name, "")))
                .toList();
        return !used.isEmpty() && 2 * letters.stream().filter(used::contains).count() < letters.size();
    }

    private static Stream<UnicodeScript> scriptsOf(String text) {
        return text.codePoints()
                .filter(Character::isLetter)
                .mapToObj(UnicodeScript::of)
                .filter(script -> script != UnicodeScript.COMMON)
                .map(script -> script == UnicodeScript.HIRAGANA || script == UnicodeScript.KATAKANA
                        ? UnicodeScript.HAN
                        : script);
    }
}
