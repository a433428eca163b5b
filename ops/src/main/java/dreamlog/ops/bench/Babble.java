package dreamlog.ops.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Text for measuring cost: made-up content words with Zipf's frequencies, between real function words and numbers. */
final class Babble {
    private static final int VOCABULARY = 30_000;
    private static final int NAMES = 400;

    private final Random random;
    private final List<String> glue;
    private final List<String> words;
    private final List<String> names;
    private final double[] cumulativeWeights = new double[VOCABULARY];

    private Babble(Random random, String consonants, String vowels, String glue) {
        this.random = random;
        this.glue = List.of(glue.split(" ", -1));
        Supplier<String> word = () -> IntStream.range(0, 3 + random.nextInt(3))
                .mapToObj(syllable -> "" + consonants.charAt(random.nextInt(consonants.length()))
                        + vowels.charAt(random.nextInt(vowels.length())))
                .collect(Collectors.joining());
        words = Stream.generate(word).limit(VOCABULARY).toList();
        names = Stream.generate(word).limit(NAMES).map(Babble::capitalised).toList();
        Arrays.setAll(cumulativeWeights, rank -> 1.0 / (rank + 20));
        Arrays.parallelPrefix(cumulativeWeights, Double::sum);
    }

    static Babble russian(Random random) {
        return new Babble(random, "бвгдзклмнпрстфх", "аеиоу", "в на и с по для у это в на и с не вторник");
    }

    static Babble english(Random random) {
        return new Babble(random, "bdfgklmnprstvz", "aeiou", "the a in on and with for is the in and not Friday");
    }

    /** One of the first so many names. */
    String name(int among) {
        return names.get(random.nextInt(Math.min(among, NAMES)));
    }

    String word() {
        int found = Arrays.binarySearch(cumulativeWeights, random.nextDouble() * cumulativeWeights[VOCABULARY - 1]);
        return words.get(found < 0 ? -found - 1 : found);
    }

    String phrase(int contentWords) {
        List<String> parts = new ArrayList<>();
        for (int i = 0; i < contentWords; i++) {
            double roll = random.nextDouble();
            if (roll < 0.39) {
                parts.add(glue.get(random.nextInt(glue.size())));
            } else if (roll < 0.47) {
                parts.add(Integer.toString(1 + random.nextInt(4000)));
            }
            parts.add(word());
        }
        return String.join(" ", parts);
    }

    /** Whole sentences, of at least so many bytes. */
    String text(int bytes) {
        StringBuilder text = new StringBuilder();
        for (int left = bytes; left > 0; ) {
            String sentence = capitalised(phrase(5 + random.nextInt(10))) + ". ";
            text.append(sentence);
            left -= sentence.getBytes(UTF_8).length;
        }
        return text.toString().strip();
    }

    private static String capitalised(String text) {
        return Character.toUpperCase(text.charAt(0)) + text.substring(1);
    }
}
