package dreamlog.projections.likeness;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClashSearchTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            NUMBER   | Studio rent is 400 a month | Studio rent is 450 a month
            NUMBER   | Bin day is Monday | Bin day is Thursday
            VALUE    | Josie lives in Leeds | Josie lives in York
            VALUE    | Josie's car is red | Josie's car is blue
            VALUE    | Лена живёт в Казани | Лена живёт в Самаре
            VALUE    | 小岚住在杭州 | 小岚住在成都
            NEGATION | Ilya plays chess | Ilya doesn't play chess
            none     | Ilya plays chess | Ilya plays tennis
            none     | Josie lives in Leeds | Mina lives in York
            none     | Josie lives in Leeds | Josie lives with Tom
            none     | Josie lived in Leeds | Josie lives in York
            none     | Josie likes red | Josie likes blue
            none     | Room 21 seats 8 people | Room 14 seats 20 people
            none     | Ilya drinks coffee | Ilya doesn't drink coffee after 6
            """)
    void findsFactsThatCannotBothHold(String expected, String a, String b) {
        assertThat(ClashSearch.find(Texts.all(a, b)).stream()
                        .map(pair -> pair.clash().kind().name())
                        .findFirst()
                        .orElse("none"))
                .isEqualTo(expected);
    }
}
