package dreamlog.projections.reading.model;

import dreamlog.projections.language.Analyzer;
import dreamlog.projections.language.Quantity;
import dreamlog.projections.language.Token;
import dreamlog.projections.language.WordClass;
import dreamlog.projections.language.WordFrequency;
import dreamlog.projections.text.Excerpts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells whether a new text holds a number or a name that nobody in the chat gave. */
public final class Inventions {
    /** Two words that begin with this many equal letters may be forms of one, as "Italy" and "Italian" are. */
    private static final int COMMON_ROOT = 4;

    private static final Pattern DATE =
            Pattern.compile("\\d{4}-\\d\\d(-\\d\\d)?|(?<!\\d)(19|20)\\d\\d(?!\\d)|\\d{1,2}\\s?[月日号]");
    private static final Pattern DIGITS = Pattern.compile("\\d+");

    private final Analyzer analyzer;
    private final Set<String> roots = new HashSet<>();
    private final Set<String> numerals = new HashSet<>();
    private final List<Quantity> quantities = new ArrayList<>();
    private final Set<Character.UnicodeScript> scriptsOfNames = new HashSet<>();

    /** From what was said, and the names of those who chat here. */
    public Inventions(Analyzer analyzer, Collection<String> said, Collection<String> names) {
        // A short fact has few words that tell its language, and it should be the chat's.
        this.analyzer = analyzer.preferring(analyzer.languageOf(String.join("\n", said)));
        names.stream()
                .filter(name -> !name.isEmpty())
                .forEach(name -> scriptsOfNames.add(Character.UnicodeScript.of(name.codePointAt(0))));
        Stream.concat(said.stream(), names.stream()).forEach(text -> {
            DIGITS.matcher(text).results().forEach(digits -> numerals.add(digits.group()));
            wordsOf(text).forEach(word -> roots.addAll(rootsOf(word)));
            analyzer.tokens(text)
                    .forEach(token -> Optional.ofNullable(token.quantity()).ifPresent(quantities::add));
        });
    }

    /** Links and paths hold names too, so this is plainer than the analyzer. */
    private static Stream<String> wordsOf(String text) {
        return Arrays.stream(text.split(
                        "(?U)[^\\p{L}\\p{M}]+|(?<=\\p{IsLatin})(?=\\p{IsHan})|(?<=\\p{IsHan})(?=\\p{IsLatin})", -1))
                .filter(word -> !word.isEmpty())
                .map(Analyzer::fold);
    }

    /** A short name may differ in its last letter, as "Аня" and "Ане" do. */
    private static List<String> rootsOf(String word) {
        boolean inflects = Character.UnicodeScript.of(word.codePointAt(0)) != Character.UnicodeScript.LATIN;
        return inflects && word.length() > 2 && word.length() <= COMMON_ROOT
                ? List.of(word, word.substring(0, word.length() - 1))
                : List.of(Excerpts.first(word, COMMON_ROOT));
    }

    /** Words of {@code known}, such as the fact that this one revises, are no invention either. */
    public boolean in(String text, String about, String known) {
        String undated = DATE.matcher(text).replaceAll(" ");
        List<Token> tokens = analyzer.tokens(undated);
        Set<String> given =
                wordsOf(known).flatMap(word -> rootsOf(word).stream()).collect(Collectors.toSet());
        String language = analyzer.languageOf(text);
        // German writes every noun with a capital.
        boolean capitalsMarkNames = !language.equals("de");
        for (int i = 0; i < tokens.size(); i++) {
            Token token = tokens.get(i);
            String written = token.range().of(undated);
            Quantity quantity = token.quantity();
            boolean invented;
            if (DIGITS.matcher(written).find()) {
                invented = !besideAMonth(tokens, i)
                        && (quantity == null || quantities.stream().noneMatch(quantity::agreesWith))
                        && !DIGITS.matcher(written)
                                .results()
                                .allMatch(
                                        digits -> numerals.contains(digits.group()) || known.contains(digits.group()));
            } else {
                boolean name = i == 0
                        ? opensWithAName(token, written, about, language)
                        : capitalsMarkNames && token.is(WordClass.NAME_LIKE);
                invented = name
                        && quantity == null
                        && !token.is(WordClass.USER)
                        && !wordsOf(written)
                                .filter(word -> word.length() > 1)
                                .allMatch(word -> rootsOf(word).stream()
                                        .anyMatch(root -> roots.contains(root) || given.contains(root)));
            }
            if (invented) {
                return true;
            }
        }
        return false;
    }

    /** A name in another script than any sender's may be that sender's, transliterated. */
    private boolean opensWithAName(Token first, String written, String about, String language) {
        return first.is(WordClass.CAPITALISED)
                && first.isContent()
                && scriptsOfNames.contains(Character.UnicodeScript.of(written.codePointAt(0)))
                && (first.is(WordClass.GIVEN_NAME)
                        || isNoKnownWord(first, language)
                        || about.contains(written.replaceFirst("['’]s$", "")));
    }

    /** A fact may begin with a verb, in a form that the list lacks. In English its stem tells. */
    private static boolean isNoKnownWord(Token token, String language) {
        WordFrequency english = WordFrequency.of("en");
        return token.isLatin()
                && language.equals("en")
                && english.zipf(token.folded()) == 0
                && english.zipf(token.stem()) == 0
                && !token.folded().endsWith("s");
    }

    private static boolean besideAMonth(List<Token> tokens, int at) {
        return tokens.subList(Math.max(0, at - 2), Math.min(tokens.size(), at + 3)).stream()
                .map(Token::quantity)
                .anyMatch(near ->
                        near != null && (near.kind() == Quantity.Kind.MONTH || near.kind() == Quantity.Kind.DATE));
    }
}
