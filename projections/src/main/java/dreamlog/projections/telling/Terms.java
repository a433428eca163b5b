package dreamlog.projections.telling;

import dreamlog.projections.language.Analyzer;
import dreamlog.projections.language.PhraseList;
import dreamlog.projections.language.Token;
import dreamlog.projections.language.WordClass;
import dreamlog.projections.language.WordFrequency;
import dreamlog.projections.search.Search;
import dreamlog.projections.text.Batches;
import dreamlog.projections.text.Excerpts;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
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
    private static final int THREADS = 2;

    /** Where in a line a word stands, the most telling place first. */
    enum Field {
        TEXT,
        CUE,
        QUOTE
    }

    /** A key's forms, and how common the commonest is. */
    private static final class Term {
        final List<String> forms = new ArrayList<>(2);
        double zipf;

        boolean add(String form) {
            return !forms.contains(form) && forms.add(form);
        }
    }

    private final Analyzer analyzer;
    private final Map<String, Term> byKey = new HashMap<>();
    private final Set<String> languages = new TreeSet<>();

    Terms(Analyzer analyzer) {
        this.analyzer = analyzer;
    }

    /** The content words of a line. */
    record Words(String language, List<Word> all) {}

    record Word(String key, String spelled, String folded, Field field) {}

    /** Thread-safe. */
    Words of(String text, String cues, String quote) {
        String language = analyzer.languageOf(text + " " + cues);
        Analyzer reading = analyzer.preferring(language);
        List<Word> found = new ArrayList<>();
        add(text, Field.TEXT, reading, found);
        add(cues, Field.CUE, reading, found);
        add(quote, Field.QUOTE, reading, found);
        return new Words(language, found);
    }

    private static void add(String text, Field field, Analyzer reading, List<Word> found) {
        for (Token token : reading.tokens(text)) {
            String written = token.range().of(text);
            if (!token.isUnspaced() && token.folded().indexOf(' ') > 0) {
                // The plugin looks up single words, so a set phrase goes by its parts.
                Arrays.stream(written.split("[ -]", -1))
                        .filter(part -> part.length() < written.length())
                        .forEach(part -> add(part, field, reading, found));
            } else if (token.isContent() && !token.is(WordClass.USER)) {
                found.add(new Word(
                        keyOf(token),
                        written.equals(token.folded()) ? written : spelled(written),
                        token.folded(),
                        field));
            }
        }
    }

    /** Notes their forms, and gives each key with the best field that holds it. */
    Map<String, Field> take(Words words) {
        languages.add(words.language());
        Map<String, Field> fields = new HashMap<>();
        for (Word word : words.all()) {
            fields.putIfAbsent(word.key(), word.field());
            Term term = byKey.computeIfAbsent(word.key(), first -> new Term());
            if (term.add(word.spelled())) {
                term.add(word.key());
                term.add(word.folded());
                term.zipf =
                        Math.max(term.zipf, WordFrequency.of(words.language()).zipf(word.folded()));
            }
        }
        return fields;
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
        String plain = Normalizer.normalize(word, Normalizer.Form.NFKC)
                .toLowerCase(Locale.ROOT)
                .replace('ё', 'е');
        return plain.endsWith("'s") || plain.endsWith("’s") ? plain.substring(0, plain.length() - 2) : plain;
    }

    /** The keys of each form. Call it once, after all texts. */
    Map<String, List<String>> forms() {
        Set<String> beginnings = byKey.keySet().stream()
                .map(key -> Excerpts.first(key, BEGINNING))
                .collect(Collectors.toSet());
        for (String language : languages) {
            WordFrequency frequency = WordFrequency.of(language);
            Analyzer reading = analyzer.preferring(language);
            List<String> words = frequency
                    .wordsFrom(0)
                    .filter(word -> !Analyzer.mayBeUnspaced(word)
                            && (frequency.zipf(word) >= IRREGULAR
                                    || beginnings.contains(Excerpts.first(word, BEGINNING))))
                    .toList();
            List<List<Token>> tokens = Batches.each(words, THREADS, reading::tokens);
            for (int i = 0; i < words.size(); i++) {
                String word = words.get(i);
                for (Token token : tokens.get(i)) {
                    Term term =
                            token.isContent() && token.range().of(word).equals(word) ? byKey.get(keyOf(token)) : null;
                    if (term != null) {
                        term.add(word);
                        term.zipf = Math.max(term.zipf, frequency.zipf(word));
                    }
                }
            }
        }
        Map<String, List<String>> keysByForm = new HashMap<>();
        byKey.forEach((key, term) -> term.forms.forEach(form ->
                keysByForm.computeIfAbsent(form, first -> new ArrayList<>(1)).add(key)));
        keysByForm.values().forEach(Collections::sort);
        return keysByForm;
    }

    /** By its commonest form: "enjoys" is rare only as a form. Call it after {@link #forms}. */
    double rarity(String key) {
        Term term = byKey.get(key);
        return Math.round(10 * Math.max(0, COMMONPLACE - Math.max(RARE, term == null ? 0 : term.zipf))) / 10.0;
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
