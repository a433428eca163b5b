package dreamlog.projections.traits;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FactTraitsTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            DATED_EVENT     | 2026-02-04 | kiln inspection is tomorrow
            DATED_EVENT     | 2026-03-14 | Mina's trip is 10-14 March
            DATED_EVENT     | 2026-01-20 | The exam is on January 20th
            DATED_EVENT     | 2026-05-04 | Dentist appointment on 4/5
            DATED_EVENT     | 2026-03-09 | The exam is on 9 March 2569
            DATED_EVENT     | 2026-02-13 | The interview is next Friday
            DATED_EVENT     | 2026-03-05 | Сдать отчёт до 5 марта
            DATED_EVENT     | 2026-03-08 | 小岚3月8日去体检
            TEMPORARY_STATE |            | Ilya has a cold
            TEMPORARY_STATE | 2026-02-08 | Noor works from home this week
            ONE_OFF_REQUEST |            | I'd prefer the blue one, could you resend that link?
            LASTING         |            | The team meeting is at 11.12
            LASTING         |            | 2026-01-05: the team meeting is in room 4
            LASTING         |            | Mina's birthday party is always on 3 May
            LASTING         |            | Noor has rented the workshop since 2 March 2024
            LASTING         |            | Ilya is training for a marathon on 12 October
            LASTING         |            | Choir rehearsal is every Tuesday
            LASTING         |            | Ilya likes cold brew
            """)
    void tellsHowLongAFactHolds(Lifetime.Kind kind, @Nullable LocalDate lastDay, String fact) {
        assertThat(new FactTraits(fact).lifetime(LocalDate.of(2026, 2, 3))).isEqualTo(new Lifetime(kind, lastDay));
    }

    @Test
    void hintTermsAreWordBeginningsAndReplaceTheBuiltInLists() {
        assertThat(new FactTraits("Лена любит джаз").aboutAPerson(null)).isTrue();
        assertThat(new FactTraits("The router is in the hall").aboutAPerson(null))
                .isFalse();
        assertThat(new FactTraits("Mina likes Pottery").aboutAPerson(List.of("pott")))
                .isTrue();
        assertThat(new FactTraits("Mina likes spotting").aboutAPerson(List.of("pott")))
                .isFalse();
    }
}
