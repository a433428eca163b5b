package dreamlog.pipeline.home;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimesTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "2026-03-14 09:15:00",
                "2026-03-14T10:15:00.250+01:00",
                " 2026/3/14 9:15 am ",
                "14.03.2026 09:15",
                "20260314T091500Z",
                "202603140915",
                "20260314091500",
                "14-Mar-2026 09:15 UTC",
                "Mar. 14, 2026 9:15:00 AM",
                "2026-03-14T11:15+0200",
                "14/03/2026 09:15",
                "3/14/2026 9:15\u202FAM",
                "Sat, 14 Mar 2026 09:15:00 GMT",
                "March 14th, 2026, 09:15",
                "1773479700",
                "1773479700000",
                "1773479700000000",
                "1773479700000000000",
                "1.7734797E9"
            })
    void oneTimeInManySpellings(String text) {
        assertThat(Times.parse(text)).contains(Instant.parse("2026-03-14T09:15:00Z"));
    }

    @Test
    void eightDigitsAreADateAndNoEpoch() {
        assertThat(Times.parse("20260314")).contains(Instant.parse("2026-03-14T00:00:00Z"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"01/02/2026", "2026-02-30", "9999-01-01", "NaN", "", "-5"})
    void anAmbiguousOrImpossibleTimeIsUnknown(String text) {
        assertThat(Times.parse(text)).isEmpty();
    }
}
