package dreamlog.projections.traits;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import com.code_intelligence.jazzer.mutation.annotation.NotNull;
import java.time.LocalDate;
import org.junit.jupiter.params.provider.ValueSource;

/** Any fact names only days that point into its text and that a report can print. */
class NamedDaysFuzzTest {
    private static final SignWords WORDS = new SignWords();
    private static final LocalDate STORED_ON = LocalDate.of(2028, 2, 29);

    @ValueSource(
            strings = {
                "the trip is on 2026-03-14, 14.03.26 or 3/14",
                "until next friday, in 3 weeks, March 14th, 2027 or 14 of may",
                "2027年3月14日，十二月三十一号，明天",
                "до 5-го мая 2570, завтра"
            })
    @FuzzTest
    void daysPointIntoTheText(@NotNull String text) {

        String folded = SignWords.fold(text);
        for (NamedDays.Day day : NamedDays.in(folded, WORDS.in(folded), STORED_ON)) {
            assertThat(day.start()).isBetween(0, folded.length() - 1);
            assertThat(day.date().getYear()).isBetween(day.relative() ? 2027 : 1, day.relative() ? 2030 : 9999);
        }
        assertThat(new FactTraits(text + " ").lifetime(STORED_ON)).isEqualTo(new FactTraits(text).lifetime(STORED_ON));
    }
}
