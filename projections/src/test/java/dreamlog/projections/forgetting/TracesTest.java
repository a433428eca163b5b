package dreamlog.projections.forgetting;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dreamlog.projections.language.WordSettings;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TracesTest {
    private static final List<String> HOUSEHOLD = List.of("Ilya", "Noor", "Гоша", "Jonas");

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        Ilya has diabetes and takes insulin every morning | Good morning everyone                     | nothing
        Ilya has diabetes and takes insulin every morning | The recycling goes out on Monday morning  | nothing
        Ilya has diabetes and takes insulin every morning | Ilya, it takes ages every morning         | nothing
        Ilya has diabetes and takes insulin every morning | Picked up the insulin                     | trace
        Ilya has diabetes and takes insulin every morning | Noor's aunt has diabetes                  | trace
        Ilya has diabetes and takes insulin every morning | Ilya has diabetes                         | states
        Ilya has diabetes and takes insulin every morning | Takes insulin each morning for diabetes   | states
        Ilya has cancer                                   | the cancer ward rang                      | trace
        Noor works at home                                | I will come home after work               | nothing
        Noor works at home                                | Likes tea. Noor is working at home.       | states
        Noor's locker code is 4821                        | try 4821#                                 | trace
        Noor's locker code is 4821                        | try 48 21                                 | trace
        Noor's locker code is 4821                        | order 148215 has shipped                  | nothing
        The gate opens with KX42B                         | type kx42b twice                          | trace
        Noor moved here in 2019                           | 2019 was hot                              | nothing
        Noor's cat is called Quillibet                    | Quilli\u00adbet is asleep                 | trace
        Noor's cat is called Quillibet                    | see https://example.org/myquillibet.jpg   | trace
        Noor's cat is called Quillibet                    | Ilya's dog is called Rex                  | nothing
        Jonas wohnt in der Müllerstraße                   | Bin gleich in der Muellerstrasse          | trace
        Jonas wohnt in der Müllerstraße                   | Meine Schwester wohnt jetzt in der Stadt  | nothing
        Гоша каждое утро колет инсулин                    | Купи инсулина                             | trace
        Гоша каждое утро колет инсулин                    | Доброе утро, Гоша                         | nothing
        小岚每天早上打胰岛素                                | 胰島素快用完了                              | trace
        小岚每天早上打胰岛素                                | 大家早上好                                  | nothing
        """)
    void onlyARareWordIsATraceAndOnlyARewordingStatesTheFact(String fact, String text, String expected) {
        Traces traces = new Traces(WordSettings.DEFAULT, List.of(fact), Optional.empty(), HOUSEHOLD);

        assertThat(traces.statedIn(text) ? "states" : traces.test(text) ? "trace" : "nothing")
                .isEqualTo(expected);
        assertThat(expected.equals("nothing") || traces.sieve().test(text.getBytes(UTF_8)))
                .as("it passes the sieve")
                .isTrue();
    }

    /** Texts are pieces of the fact, respelled, between other words. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "Ilya has diabetes and takes insulin every morning",
                "Noor's locker code is 4821, and the gate's is KX42B",
                "Jonas wohnt in der Müllerstraße",
                "Гоша каждое утро колет инсулин",
                "Quillibet eats salmon, herring, pilchards, mackerel, anchovies, haddock, flounder, prawns, mussels and scallops",
                "Οδυσσεύς μένει στην Ιθάκη",
                "민수는 매일 아침 인슐린을 맞는다",
                "小岚每天早上打胰岛素"
            })
    void theSieveLetsThroughAllThatMatches(String fact) {
        Random dice = new Random(fact.length());
        List<UnaryOperator<String>> spellings = List.of(
                word -> word,
                word -> word.toUpperCase(Locale.ROOT),
                word -> Normalizer.normalize(word, Normalizer.Form.NFD),
                word -> word.replace("ü", "ue").replace("ß", "ss").replace("82", "8 2"),
                word -> word.charAt(0) + "\u00ad" + word.substring(1),
                word -> word.replace("i", "ｉ").replace("n", "𝐧"),
                word -> "tea 😀");
        List<String> words = List.of(fact.split(" ", -1));
        int matches = 0;
        for (Traces traces : List.of(
                new Traces(WordSettings.DEFAULT, List.of(fact), Optional.empty(), HOUSEHOLD),
                new Traces(WordSettings.DEFAULT, List.of(fact), Optional.empty(), List.of(fact)),
                new Traces(WordSettings.DEFAULT, List.of(), Optional.of(words.get(words.size() - 1)), List.of()))) {
            Predicate<byte[]> sieve = traces.sieve();
            for (int round = 0; round < 300; round++) {
                String text = words.stream()
                        .filter(word -> dice.nextInt(4) > 0)
                        .map(word ->
                                spellings.get(dice.nextInt(spellings.size())).apply(word))
                        .collect(Collectors.joining(" "));
                if (traces.test(text)) {
                    matches++;
                    assertThat(sieve.test(text.getBytes(UTF_8))).as(text).isTrue();
                }
            }
        }
        assertThat(matches).isGreaterThan(100);
    }

    @Test
    void theSieveOfALongFactStopsWordsThatOnlyEndAlike() {
        String fact =
                "Quillibet eats salmon, herring, pilchards, mackerel, anchovies, haddock, flounder, prawns, mussels and scallops";
        Predicate<byte[]> sieve = new Traces(WordSettings.DEFAULT, List.of(fact), Optional.empty(), HOUSEHOLD).sieve();

        assertThat(sieve.test("Sharing the orchards and a paddock".getBytes(UTF_8)))
                .isFalse();
        assertThat(sieve.test("We are out of PILCHARDS".getBytes(UTF_8))).isTrue();
    }

    @Test
    void theSieveStopsSmallTalk() {
        Traces traces = new Traces(
                WordSettings.DEFAULT, List.of("Noor's cat is called Quillibet"), Optional.empty(), HOUSEHOLD);

        assertThat(traces.sieve().test("Доброе утро, and good morning 😀".getBytes(UTF_8)))
                .isFalse();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "Ann|Joanna plays piano|false",
                "Ann|Planning dinner|false",
                "Ann|Anne is here|false",
                "Ann|Ann's car|true",
                "Ann|ask ann|true",
                "bee|The bees swarmed|true",
                "bee|It has been raining|false",
                "Alder Street|Which street? The alder is cut.|false",
                "482|room 4821|false",
                "陶艺|小岚去学陶艺|true"
            })
    void aPhraseMatchesWholeWordsAndTheirInflections(String phrase, String text, boolean matches) {
        assertThat(new Traces(WordSettings.DEFAULT, List.of(), Optional.of(phrase), List.of()).test(text))
                .isEqualTo(matches);
    }
}
