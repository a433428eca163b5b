package dreamlog.projections.language;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * How common the words of a language are, on the Zipf scale: the logarithm of a word's uses in a billion words. "The"
 * has 7.7, "morning" 5.3 and "insulin" 3.6. Inflections are separate words.
 */
public final class WordFrequency {
    private static final Map<String, WordFrequency> BY_LANGUAGE = new ConcurrentHashMap<>();

    private final Map<String, Double> byWord = new HashMap<>();

    private WordFrequency(String language) {
        for (ListFile.Line line : ListFile.entries(language + "/frequencies.txt")) {
            Double zipf = Double.valueOf(line.head());
            ListFile.split(line.body(), ' ').forEach(word -> byWord.putIfAbsent(Folding.fold(word), zipf));
        }
    }

    public static WordFrequency of(String language) {
        return BY_LANGUAGE.computeIfAbsent(language, WordFrequency::new);
    }

    /** Of a word as {@link Token#folded()} has it. 0 if it is rarer than 3.5, or the language has no list. */
    public double zipf(String folded) {
        // The lists are case-folded, which spells the sharp s out.
        return byWord.getOrDefault(folded.replace("ß", "ss"), 0.0);
    }

    /** In no particular order. */
    public Stream<String> wordsFrom(double zipf) {
        return byWord.entrySet().stream()
                .filter(word -> word.getValue() >= zipf)
                .map(Map.Entry::getKey);
    }
}
