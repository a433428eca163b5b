package dreamlog.projections.language;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WordFrequencyTest {
    @ParameterizedTest
    @CsvSource({"en, morning, insulin", "ru, ещё, инсулин", "de, Straße, Insulin", "zh, 今天, 陶艺"})
    void anEverydayWordIsCommonAndATermIsNot(String language, String everyday, String term) {
        assertThat(WordFrequency.of(language).zipf(Analyzer.fold(everyday))).isGreaterThan(5);
        assertThat(WordFrequency.of(language).zipf(Analyzer.fold(term))).isLessThan(4);
    }
}
