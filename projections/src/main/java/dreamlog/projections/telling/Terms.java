package dreamlog.projections.telling;

import static java.util.Objects.requireNonNull;

import dreamlog.projections.language.Analyzer;
import dreamlog.projections.language.PhraseList;
import dreamlog.projections.language.Token;
import dreamlog.projections.language.WordClass;
import dreamlog.projections.language.WordFrequency;
import dreamlog.projections.search.Search;
import dreamlog.projections.text.Excerpts;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The words by which the plugin finds lines. It has no stemmer, so each is listed in every form that its language commonly has. */
final class Terms {
    /** A word tells as much as it is rarer than this, on the Zipf scale. */
    private static final double COMMONPLACE = 6;

    /** What the frequency lists no longer hold. */
    private static final double RARE = 3.4;

    /** Irregular forms are among the commonest words. */
    private static final double IRREGULAR = 4.5;

    private static final int BEGINNING = 3;

    /** Where in a line a word stands, the most telling place first. */
    enum Field {
        TEXT,
        CUE,
        QUOTE
    }

    private final Analyzer analyzer;
    private final Map<String, Set<String>> formsByKey = new HashMap<>();
    private final Map<String, Double> zipfByKey = new HashMap<>();
    private final Set<String> languages = new TreeSet<>();

    Terms(Analyzer analyzer) {
        this.analyzer = analyzer;
    }

    /** Each key of these texts, with the best field that holds it. The fields are in the order of {@link Field}. */
    Map<String, Field> in(String text, String cues, String quote) {
        String language = analyzer.languageOf(text + " " + cues);
        languages.add(language);
        Analyzer reading = analyzer.preferring(language);
        Map<String, Field> found = new HashMap<>();
        add(text, Field.TEXT, reading, language, found);
        add(cues, Field.CUE, reading, language, found);
        add(quote, Field.QUOTE, reading, language, found);
        return found;
    }

    private void add(String text, Field field, Analyzer reading, String language, Map<String, Field> found) {
        for (Token token : reading.tokens(text)) {
            String written = token.range().of(text);
            if (!token.isUnspaced() && token.folded().indexOf(' ') > 0) {
                // The plugin looks up single words, so a set phrase goes by its parts.
                Arrays.stream(written.split("[ -]", -1))
                        .filter(part -> part.length() < written.length())
                        .forEach(part -> add(part, field, reading, language, found));
            } else if (token.isContent() && !token.is(WordClass.USER)) {
                String key = keyOf(token);
                found.putIfAbsent(key, field);
                if (formsByKey
                                .computeIfAbsent(key, first -> new HashSet<>(Set.of(key)))
                                .add(spelled(written))
                        || !zipfByKey.containsKey(key)) {
                    formsByKey.get(key).add(token.folded());
                    zipfByKey.merge(key, WordFrequency.of(language).zipf(token.folded()), Math::max);
                }
            }
        }
    }

    /** The series Severance is no form of "severe", nor "careful" of "care". */
    private static String keyOf(Token token) {
        boolean ownWord = token.is(WordClass.DERIVED)
                || (token.is(WordClass.NAME_LIKE)
                        && token.isLatin()
                        && token.folded().length() - token.stem().length() > 2);
        return ownWord ? token.folded() : Search.keyOf(token);
    }

    /** As the plugin spells what a person typed. */
    static String spelled(String word) {
        return Normalizer.normalize(word, Normalizer.Form.NFKC)
                .toLowerCase(Locale.ROOT)
                .replace('ё', 'е')
                .replaceFirst("['’]s$", "");
    }

    /** The keys of each form. Call it once, after all texts. */
    Map<String, Set<String>> forms() {
        Set<String> beginnings = formsByKey.keySet().stream()
                .map(key -> Excerpts.first(key, BEGINNING))
                .collect(Collectors.toSet());
        for (String language : languages) {
            WordFrequency frequency = WordFrequency.of(language);
            Analyzer reading = analyzer.preferring(language);
            frequency
                    .wordsFrom(0)
                    .filter(word -> !Analyzer.mayBeUnspaced(word)
                            && (frequency.zipf(word) >= IRREGULAR
                                    || beginnings.contains(Excerpts.first(word, BEGINNING))))
                    .forEach(word -> reading.tokens(word).stream()
                            .filter(token ->
                                    token.isContent() && token.range().of(word).equals(word))
                            .map(Terms::keyOf)
                            .filter(formsByKey::containsKey)
                            .forEach(key -> {
                                requireNonNull(formsByKey.get(key)).add(word);
                                zipfByKey.merge(key, frequency.zipf(word), Math::max);
                            }));
        }
        Map<String, Set<String>> keysByForm = new HashMap<>();
        formsByKey.forEach((key, forms) -> forms.forEach(form ->
                keysByForm.computeIfAbsent(form, first -> new TreeSet<>()).add(key)));
        return keysByForm;
    }

    /** By its commonest form: "enjoys" is rare only as a form. Call it after {@link #forms}. */
    double rarity(String key) {
        return Math.round(10 * Math.max(0, COMMONPLACE - Math.max(RARE, zipfByKey.getOrDefault(key, RARE)))) / 10.0;
    }

    /** The phrases of these languages that show what a message needs of memory. */
    List<String> asking(String head) {
        return PhraseList.of(languages, "asking", head).stream()
                .map(Terms::spelled)
                .toList();
    }

    /** The words of the calendar in these languages: a month by its number, and a day such as "yesterday" by its distance. */
    Map<String, Map<String, Integer>> calendar() {
        Map<String, Integer> months = new TreeMap<>();
        Map<String, Integer> days = new TreeMap<>();
        Stream.concat(Stream.of("en"), languages.stream())
                .flatMap(language -> Analyzer.wordList(language, "traits").stream())
                .map(line -> line.split(" ", -1))
                .forEach(words -> {
                    for (int i = 1; i < words.length; i++) {
                        for (String form : words[i].split("\\|", -1)) {
                            if (words[0].equals("MONTH")) {
                                months.put(form, i);
                            } else if (words[0].matches("DAY[+-]\\d")) {
                                days.put(form.replace('_', ' '), Integer.parseInt(words[0].substring(3)));
                            }
                        }
                    }
                });
        return new TreeMap<>(Map.of("months", months, "days", days));
    }
}
