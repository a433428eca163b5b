package dreamlog.projections.forget;

import static org.assertj.core.api.Assertions.assertThat;

import dreamlog.projections.language.WordSettings;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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
