package dreamlog.projections.language;

import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.tartarus.snowball.SnowballStemmer;

/** One language folder: its small description, read at once, and its lexicon, read on first use. */
final class Language {
    private static final int SHORTEST_STEM = 3;

    final String code;
    final Script script;
    final Set<String> markers;
    final String letters;
    final List<String> elisions;
    final List<String> negatedForms;
    final boolean statesSubjects;
    private final List<String> derivations;
    private final Map<String, String> description = new HashMap<>();
    private final List<String> suffixes;
    private final Map<String, String> irregular = new HashMap<>();
    private final ThreadLocal<Optional<SnowballStemmer>> stemmer;
    private volatile @Nullable Lexicon lexicon;

    Language(String code, List<ListFile.Line> lines) {
        this.code = code;
        for (ListFile.Line line : lines) {
            description.merge(line.head(), line.body(), (first, second) -> first + "," + second);
        }
        script = Script.valueOf(description.getOrDefault("script", "other").toUpperCase(Locale.ROOT));
        markers = new HashSet<>(list("markers"));
        letters = String.join("", list("letters"));
        elisions = list("elisions");
        negatedForms = list("negated-forms");
        derivations = list("derivations");
        statesSubjects = list("subjects").contains("stated");
        suffixes = list("suffixes");
        suffixes.sort(Comparator.comparingInt(String::length).reversed());
        for (String forms : list("irregular")) {
            List<String> words = ListFile.split(forms, '/');
            words.forEach(word -> irregular.put(word, words.get(0)));
        }
        String name = description.getOrDefault("stemmer", "none");
        stemmer = ThreadLocal.withInitial(() -> snowball(name));
    }

    Lexicon lexicon() {
        Lexicon loaded = lexicon;
        if (loaded == null) {
            synchronized (this) {
                loaded = lexicon;
                if (loaded == null) {
                    loaded = new Lexicon(this);
                    lexicon = loaded;
                }
            }
        }
        return loaded;
    }

    String fold(String word) {
        return Folding.fold(script == Script.HAN ? SimplifiedChinese.fold(word) : word);
    }

    /** Latin words in another script's text are mostly English, and get the English stem. */
    String stem(String folded) {
        if (script != Script.LATIN && Script.of(folded.charAt(0)) == Script.LATIN) {
            return Languages.english().stem(folded);
        }
        int apostrophe = folded.indexOf('\'');
        String base = apostrophe > 1 ? folded.substring(0, apostrophe) : folded;
        String word = Folding.withoutAccents(irregular.getOrDefault(base, base));
        Optional<SnowballStemmer> snowball = stemmer.get();
        if (snowball.isPresent()) {
            snowball.get().setCurrent(word);
            snowball.get().stem();
            String stem = snowball.get().getCurrent();
            word = stem.length() < 2 ? word : stem;
        }
        int shortest = script == Script.LATIN || script == Script.CYRILLIC ? SHORTEST_STEM : 1;
        for (String suffix : suffixes) {
            String ending = Folding.withoutAccents(suffix);
            if (word.length() - ending.length() >= shortest && word.endsWith(ending)) {
                return word.substring(0, word.length() - ending.length());
            }
        }
        return word;
    }

    /** Whether the stemmer has cut off an ending that makes another word, and not just another form. */
    boolean isDerived(String folded, String stem) {
        for (String ending : derivations) {
            if (folded.indexOf(ending, stem.length() - 1) > 0) {
                return true;
            }
        }
        return false;
    }

    private List<String> list(String key) {
        return ListFile.split(Folding.fold(description.getOrDefault(key, "")), ',');
    }

    private static Optional<SnowballStemmer> snowball(String name) {
        if (name.equals("none")) {
            return Optional.empty();
        }
        try {
            return Optional.of(Class.forName("org.tartarus.snowball.ext." + name + "Stemmer")
                    .asSubclass(SnowballStemmer.class)
                    .getConstructor()
                    .newInstance());
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("Lucene has no Snowball stemmer for " + name, e);
        }
    }
}
