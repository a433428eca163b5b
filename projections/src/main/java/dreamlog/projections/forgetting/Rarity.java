package dreamlog.projections.forgetting;

import dreamlog.projections.language.Analyzer;
import dreamlog.projections.language.Token;
import dreamlog.projections.language.WordClass;
import dreamlog.projections.language.WordFrequency;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells the words that single a fact out, such as a name, a diagnosis or a code, from those that anyone uses. */
final class Rarity {
    /** On the Zipf scale; in English, about the 4,000 commonest words. */
    private static final double COMMON = 4.3;

    /** A name is distinctive unless it is as common as "Street". */
    private static final double COMMON_NAME = 5;

    /** Digits with what may stand between their groups, or letters that run on into digits. */
    private static final Pattern CODE = Pattern.compile(
            "(?<![\\p{L}\\d])(?:[a-z]{1,12}+-?\\d[a-z\\d]{0,40}+|\\d{1,12}+[a-z]{1,12}+\\d[a-z\\d]{0,40}+)|\\d{1,40}+(?:[ ./-]\\d{1,12}+){0,8}+");

    /** Short numbers, round hundreds and this era's years turn up everywhere. */
    private static final Pattern EVERYDAY = Pattern.compile(".{1,2}|\\d\\d0|199\\d|20[0-3]\\d");

    private final Analyzer analyzer;
    private final Map<String, Set<String>> commonStems = new HashMap<>();

    Rarity(Analyzer analyzer) {
        this.analyzer = analyzer;
    }

    boolean isRare(Token token, String language) {
        if (!token.isContent() || token.folded().length() < (token.isUnspaced() ? 2 : 3)) {
            return false;
        }
        double zipf = Stream.of(token.folded().replaceFirst("'s$", "").split(" ", -1))
                .mapToDouble(word -> Math.max(
                        WordFrequency.of(language).zipf(word),
                        WordFrequency.of("en").zipf(word)))
                .min()
                .orElseThrow();
        // German writes every noun with a capital.
        boolean name = token.is(WordClass.NAME_LIKE) && !language.equals("de");
        return Analyzer.wordList(language, "delicate").contains(token.folded())
                || (name
                        ? zipf < COMMON_NAME
                        : zipf < COMMON
                                && !commonStems
                                        .computeIfAbsent(language, this::stemsOfCommonWords)
                                        .contains(token.stem()));
    }

    private Set<String> stemsOfCommonWords(String language) {
        Analyzer inLanguage = analyzer.preferring(language);
        return WordFrequency.of(language)
                .wordsFrom(COMMON)
                .flatMap(word -> inLanguage.tokens(word).stream())
                .map(Token::stem)
                .collect(Collectors.toSet());
    }

    /** The codes and long numbers of a bare text, without their separators. Each group of a long one counts alone too. */
    static Stream<String> codesIn(String bare) {
        return CODE.matcher(bare)
                .results()
                .map(MatchResult::group)
                .flatMap(code -> Stream.concat(
                        Stream.of(code.replaceAll("[ ./-]", "")),
                        Stream.of(code.split("[ ./-]", -1)).filter(group -> group.matches("\\d{4,}"))))
                .filter(code -> !EVERYDAY.matcher(code).matches());
    }

    /** Finds a code however it is grouped. */
    static Pattern patternOf(String code) {
        String body = String.join("[ .,/-]?", code.split("", 0));
        return Pattern.compile((Character.isDigit(code.charAt(0)) ? "(?<!\\d)" : "(?<![a-z])") + body + "(?!\\d)");
    }
}
