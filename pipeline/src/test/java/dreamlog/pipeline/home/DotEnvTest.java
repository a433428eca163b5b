package dreamlog.pipeline.home;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DotEnvTest {
    private final List<String> warnings = new ArrayList<>();

    private Map<String, String> parse(String... lines) {
        return DotEnv.parse(String.join("\n", lines), (name, at) -> warnings.add("line " + at), (name, at) -> {});
    }

    @Test
    void theFirstKeyWinsAndTheLastOfOurSettingsInAnyCase() {
        assertThat(parse("KEY=a", "KEY=b", "DREAM_MIN_SCORE=0.4", "export dream_min_score = 0.5 # mine"))
                .isEqualTo(Map.of("KEY", "a", "DREAM_MIN_SCORE", "0.5"));
    }

    @Test
    void aQuotedValueMaySpanLinesAndHoldQuotes() {
        assertThat(parse("A=\"one", "DREAM_X=\\\"two\\\"\"", "B='${A}'", "C=${D:-none}#1"))
                .isEqualTo(Map.of("A", "one\nDREAM_X=\"two\"", "B", "${A}", "C", "none#1"));
        assertThat(warnings).isEmpty();
    }

    @Test
    void aSettingThatCannotBeReadIsNamedByItsLineAndHidesNoOther() {
        assertThat(parse("DREAM_A: secret", "set DREAM_B=secret", "DREAM_C=\"secret", "DREAM_D=\"1\"", "# DREAM_E=1"))
                .isEqualTo(Map.of("DREAM_D", "1"));
        assertThat(warnings).containsExactly("line 1", "line 2", "line 3");
    }
}
