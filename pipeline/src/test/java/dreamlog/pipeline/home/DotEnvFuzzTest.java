package dreamlog.pipeline.home;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import com.code_intelligence.jazzer.mutation.annotation.NotNull;
import java.util.Map;
import org.junit.jupiter.params.provider.ValueSource;

/** Any {@code .env} can be read, and a quoted value comes back as it was. */
class DotEnvFuzzTest {

    @ValueSource(
            strings = {
                "export A='x' # mine\r\nB=\"${A} ${C:-y} \\\" \"\nDREAM_X: 1\ndream_y = 2 #z",
                "KEY=\"-----\nDREAM_A=1\n\"\nB=\"open\nC='it\\'s'"
            })
    @FuzzTest
    void lineEndingsDoNotMatterAndQuotingRoundTrips(@NotNull String text) {

        String unix = TextFiles.withUnixLines(text);
        Map<String, String> values =
                DotEnv.parse(unix, (name, at) -> assertThat(name).matches("DREAM_\\w*"), (name, at) -> {});
        assertThat(DotEnv.parse(unix.replace("\n", "\r\n"), (name, at) -> {}, (name, at) -> {}))
                .isEqualTo(values);
        assertThat(values.keySet()).allMatch(name -> name.matches("[\\w.]+"));

        String quoted = "'" + unix.replace("\\", "\\\\").replace("'", "\\'") + "'";
        assertThat(DotEnv.parse("A=" + quoted + " # mine\nB=2", (name, at) -> {}, (name, at) -> {}))
                .isEqualTo(Map.of("A", unix, "B", "2"));
    }
}
