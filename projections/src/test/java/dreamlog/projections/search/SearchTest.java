package dreamlog.projections.search;

import static org.assertj.core.api.Assertions.assertThat;

import dreamlog.projections.language.Analyzer;
import dreamlog.projections.language.WordSettings;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SearchTest {
    private final Search<String> facts = new Search<>(
            new Analyzer(WordSettings.DEFAULT),
            List.of(
                    "Noor is allergic to peanuts",
                    "Ilya owns a house and bees",
                    "The gate opens with 48213",
                    "Маша любит керамику"),
            text -> text);

    @ParameterizedTest
    @CsvSource({
        "penuts, peanuts",
        "beez, bees",
        "allergy, allergic",
        "allergies, allergic",
        "peantus, peanuts",
        "alergic peanutts, peanuts",
        "кирамика, керамику"
    })
    void givenARelatedWordOrOneSlipWhenAPersonSearchesThenTheFactIsFound(String typed, String word) {
        assertThat(facts.meant(typed)).singleElement().asString().contains(word);
        assertThat(facts.matching(typed)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"horse", "bez", "48214", "pinots"})
    void givenARealWordAShortOneANumberOrTwoSlipsWhenAPersonSearchesThenNothingIsGuessed(String typed) {
        assertThat(facts.meant(typed)).isEmpty();
    }
}
