package dreamlog.pipeline.home;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import com.code_intelligence.jazzer.mutation.annotation.NotNull;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.params.provider.ValueSource;

/** A text is a plausible time or none, and a time that was read is the same in its other spellings. */
class TimesFuzzTest {

    @ValueSource(
            strings = {
                "2026-03-14 09:15:00",
                "2026-03-14T10:15:00.250+01:00",
                "14.03.2026 9:15 pm",
                "3/14/2026",
                "Sat, 14 Mar 2026 09:15:00 GMT",
                "March 14th, 2026",
                "20260314T091500Z",
                "1773479700000",
                "1.7734797E9"
            })
    @FuzzTest
    void aTimeIsPlausibleAndSurvivesRespelling(@NotNull String text) {

        Optional<Instant> read = Times.parse(text);
        assertThat(Times.parse(" " + text + "\r")).isEqualTo(read);
        read.ifPresent(at -> {
            assertThat(Times.plausible(at)).isTrue();
            for (DateTimeFormatter form :
                    List.of(DateTimeFormatter.ISO_OFFSET_DATE_TIME, DateTimeFormatter.RFC_1123_DATE_TIME)) {
                assertThat(Times.parse(form.format(at.atOffset(ZoneOffset.ofHours(-3)))))
                        .contains(at);
            }
        });
    }
}
