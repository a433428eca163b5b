package dreamlog.projections.views;

import static org.assertj.core.api.Assertions.assertThat;

import dreamlog.projections.language.Analyzer;
import dreamlog.projections.language.WordSettings;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AmendmentTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        Noor lives in Bristol.   | bristol    | Leeds.              | Noor lives in Leeds.
        Noor lives in Bristol.   | Bristol    | New York            | Noor lives in New York.
        Noor lives in Bristol.   | Bristol    | Lives in Leeds      | Lives in Leeds
        Noor lives in Bristol.   | lives in Bristol | Noor is abroad | Noor is abroad
        User is vegetarian       | vegetarian | vegan               | User is vegan
        User is vegetarian       | vegetarian | Eats fish           | Eats fish
        Noor lives in Bristol.   | Noor Bristol | Leeds             |
            Noor is a teacher in York | teacher   | head teacher        | Noor is a head teacher in York
            Noor drives a Golf       | Golf       | red van             | Noor drives a red van
        Олег живёт в Казани      | Казани     | Самаре              | Олег живёт в Самаре
        陈凯住在杭州。             | 杭州        | 苏州                 | 陈凯住在苏州。
        陈凯住在杭州。             | 杭州        | 陈凯住在苏州          | 陈凯住在苏州
        """)
    void aWordTakesThePlaceOfTheWordsAndASentenceThatOfTheClaim(
            String claim, String words, String typed, String result) {
        assertThat(Amendment.of(new Analyzer(WordSettings.DEFAULT), claim, words, typed)
                        .map(Amendment::text)
                        .orElse(null))
                .isEqualTo(result);
    }
}
