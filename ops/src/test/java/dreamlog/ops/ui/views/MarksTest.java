package dreamlog.ops.ui.views;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MarksTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            The cat is called Tom | the cat is named Tom | The cat is [called] Tom
            Rides a big green Vespa | Rides a Vespa | Rides a [big green] Vespa
            Урок стоит 120 | Урок стоит 150 | Урок стоит [120]
            每周三去学陶艺 | 每周五去学陶艺 | 每周[三]去学陶艺
            𠮷田 likes tea 🍵 | 山田 likes tea | [𠮷]田 likes tea 🍵
            Same words. | same, words | Same words.
            """)
    void marksTheWordsThatTheOtherTextLacks(String text, String other, String expected) {
        assertThat(Marks.differing(text, other)
                        .valueStream()
                        .map(piece -> piece.path("marked").asBoolean()
                                ? "[" + piece.path("text").asText() + "]"
                                : piece.path("text").asText())
                        .collect(Collectors.joining()))
                .isEqualTo(expected);
    }
}
