package dreamlog.projections.traits;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TurningPointsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Noor is moving to Bath on 30 January | true
            Noor starts a new job as a dentist on 1 March | true
            Noor starts at Brightwell on 1 March | true
            Олег переезжает в Самару 5 мая | true
            陈凯3月1日搬到苏州 | true
            Noor sees a new dentist on 4 May | false
            Noor's dentist appointment is moving to Friday, 4 May | false
            Noor's pottery course starts at 7pm on 4 May | false
            Noor flies to Lisbon on 20 March | false
            Noor attends Sam's leaving do, as he is retiring on 3 May | false
            """)
    void aChangeOfLifeIsNoAppointment(String plan, boolean expected) {
        assertThat(TurningPoints.in(plan)).isEqualTo(expected);
    }
}
