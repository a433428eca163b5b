package dreamlog.pipeline.home;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LinearPatternTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "(\\w+\\s?)+секрет;это СЕКРЕТ;true",
                ".*\\bсекрет\\b.*;мой секрет тут;true",
                "^[\\w ]+$;小岚 学陶艺;true",
                "\\bкот\\b;который час;false",
                "\\bкот\\b;где кот?;true",
                "^[^\\W\\d]{,9}\\Z;привет;true",
                "(?u)\\u00e9t\\u00e9;ÉTÉ;true",
                "(?P<what>a)[]$];a$;true",
                ".*\\bcat\\b.*;concatenate;false"
            })
    void aPatternKnowsWordsOfAnyScript(String source, String text, boolean matches) {
        assertThat(LinearPattern.of(source).orElseThrow().test(text)).isEqualTo(matches);
    }

    @ParameterizedTest
    @ValueSource(strings = {"((a{1000}){1000}){1000}", "(a)\\1"})
    void nestedCountsAndBackReferencesAreDeclined(String source) {
        assertThat(LinearPattern.of(source)).isEmpty();
    }
}
