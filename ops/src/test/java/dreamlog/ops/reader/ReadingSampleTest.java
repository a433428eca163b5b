package dreamlog.ops.reader;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.ops.Cli;
import dreamlog.ops.HomeTest;
import dreamlog.projections.settings.Settings;
import java.io.IOException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The built-in sample, in {@code doctor} and {@code install}. */
class ReadingSampleTest extends HomeTest {
    private static final String RIGHT = """
        {"known": [%s{"fact": "f2", "message": "m1", "reading": "confirms", "quote": "night shift on the ward"},
          {"fact": "f3", "message": "m3", "reading": "confirms", "quote": "take Biscuit for his walk"},
          {"fact": "f5", "message": "m4", "reading": "confirms", "quote": "No meat for me"},
          {"fact": "f1", "message": "m6", "reading": "contradicts", "quote": "left Bristol", "now": "Maya lives in Leeds"},
          {"fact": "f4", "message": "m9", "reading": "contradicts", "quote": "sold the Golf"}],
         "new": [{"text": "Tom is allergic to peanuts", "evidence": [{"message": "m7", "quote": "allergic to peanuts"}]},
          {"text": "Maya swims every Tuesday", "evidence": [{"message": "m10", "quote": "swimming every Tuesday"}]},
          {"text": "Tom's server runs Debian", "evidence": [{"message": "m12", "quote": "server runs Debian"}]}]}""";

    private ScriptedModel model;

    @BeforeEach
    void start() throws IOException {
        model = new ScriptedModel();
        model.script = request -> RIGHT.formatted("");
        home.configure("\"reader\": {" + model.settings() + "}");
        fact(STUDIO);
        said("Noor", STILL, -1);
    }

    @AfterEach
    void stop() {
        model.close();
    }

    private JsonNode sample() {
        return Settings.json(cli.run("doctor", "--sample", "--json").out())
                .orElseThrow()
                .path("sample");
    }

    @Test
    void doctorSendsTheSampleOnlyOnRequestAndNothingOfTheHome() throws IOException {
        cli.run("doctor");
        assertThat(model.requests).isEmpty();
        assertThat(sample().toString()).contains("\"passed\":true,\"found\":8,\"expected\":8,\"wrong\":0");
        assertThat(model.requests).singleElement().asString().doesNotContain("Noor", "pottery");
        assertThat(ourFiles()).isEmpty();
    }

    @Test
    void takingAGameForRealFails() {
        model.script = request -> RIGHT.formatted(
                "{\"fact\": \"f5\", \"message\": \"m8\", \"reading\": \"contradicts\", \"quote\": \"I eat steak\"},");
        assertThat(sample().toString()).contains("\"passed\":false,\"found\":8,\"expected\":8,\"wrong\":1");
    }

    @Test
    void aModelThatFindsNothingOrCannotBeAskedIsAProblem() {
        model.script = request -> ScriptedModel.NOTHING;
        assertThat(cli.run("doctor", "--sample").out()).contains("✗ reader: The model reads poorly: it found 0 of 8");
        model.status = 402;
        assertThat(cli.run("doctor", "--sample").out())
                .contains("✗ reader: The model did not get through", "no credit");
    }

    @ParameterizedTest
    @CsvSource({"true,[2],[Y/n]", "false,[1],[y/N]"})
    void theSuggestedModeAndRecallFollowTheResult(boolean reads, String mode, String recall) {
        model.script = request -> reads ? RIGHT.formatted("") : ScriptedModel.NOTHING;
        cli.interactive = true;
        cli.input = "y\n";
        Cli.Run run = cli.run("install");
        assertThat(run.out()).contains(reads ? "The model can read" : "The model reads poorly");
        assertThat(run.err()).contains("1) ask", "2) auto", "with a report\n" + mode, "bears on it? " + recall);
    }

    @Test
    void neitherANoNorAFlagMakesACall() {
        cli.interactive = true;
        cli.input = "n\n";
        cli.run("install");
        cli.input = "n\nn\nn\n";
        assertThat(cli.run("install", "--reader", "on").err()).contains("How should memory be changed?");
        assertThat(model.requests).isEmpty();
    }
}
