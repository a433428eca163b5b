package dreamlog.replay.judge;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.pipeline.judge.Label;
import dreamlog.replay.judge.Scorecard.Readiness;
import dreamlog.replay.judge.Scorecard.Row;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScorecardTest {
    private static final Map<String, Double> FULL = Map.of("promotion", 1.0);

    private static List<Row> rows(String provider, int vetoes, int wrong, int confirmations) {
        List<Row> rows = new ArrayList<>(Collections.nCopies(wrong, new Row(provider, Label.CONFIRMS, true, false)));
        rows.addAll(Collections.nCopies(vetoes - wrong, new Row(provider, Label.UNRELATED, true, false)));
        rows.addAll(Collections.nCopies(confirmations - wrong, new Row(provider, Label.CONFIRMS, false, false)));
        return rows;
    }

    private static Readiness readiness(List<Row> rows, Map<String, Double> coverage) {
        return new Scorecard(rows, coverage, List.of()).readiness();
    }

    @ParameterizedTest
    @CsvSource({
        "29,0,14,0,0.0981,0.1926,ready",
        "28,0,14,0,0.1015,0.1926,continue",
        "46,1,22,0.0011,0.0990,0.1981,ready",
        "25,5,30,0.0823,0.3754,0.3190,continue",
        "25,6,30,0.1101,0.4195,0.3570,not_ready"
    })
    void boundsAreExact(
            int vetoes, int wrong, int confirmations, double lower, double upper, double lost, String verdict) {
        JsonNode score = new Scorecard(rows("jev", vetoes, wrong, confirmations), FULL, List.of()).json();

        assertThat(Stream.of("wrong_lb", "wrong_ub", "lost_ub")
                        .map(key -> score.path(key).asDouble()))
                .containsExactly(lower, upper, lost);
        assertThat(score.path("verdict").asText()).isEqualTo(verdict);
    }

    @Test
    void itSaysHowManyLabelsAreMissing() {
        assertThat(new Scorecard(List.of(), FULL, List.of()).labelsNeeded()).isEqualTo(43);
        assertThat(new Scorecard(rows("jev", 28, 0, 14), FULL, List.of()).labelsNeeded())
                .isEqualTo(1);
    }

    @Test
    void readyNeedsCoverageAndNoWrongVetoThatChangedADecision() {
        List<Row> rows = rows("jev", 46, 1, 22);
        assertThat(readiness(rows, Map.of("promotion", 0.9))).isEqualTo(Readiness.READY);
        assertThat(readiness(rows, Map.of())).isEqualTo(Readiness.CONTINUE);
        assertThat(readiness(rows, Map.of("promotion", 1.0, "confirm", 0.89))).isEqualTo(Readiness.CONTINUE);
        rows.set(0, new Row("jev", Label.CONFIRMS, true, true));
        assertThat(readiness(rows, FULL)).isEqualTo(Readiness.CONTINUE);
    }

    @Test
    void aSecondProviderIsScoredAloneOnlyAboveAFifth() {
        List<Row> rows = rows("jev", 30, 0, 14);
        rows.addAll(rows("openai", 6, 0, 5));
        assertThat(readiness(rows, FULL)).isEqualTo(Readiness.READY);

        rows.add(new Row("openai", Label.UNDECIDED, true, false));
        assertThat(readiness(rows, FULL)).isEqualTo(Readiness.CONTINUE);
        assertThat(new Scorecard(rows, FULL, List.of())
                        .json()
                        .at("/by_provider/jev/verdict")
                        .asText())
                .isEqualTo("ready");
    }
}
