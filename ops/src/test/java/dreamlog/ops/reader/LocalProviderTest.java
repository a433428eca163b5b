package dreamlog.ops.reader;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

/** The providers' cases against {@code reader.provider: local}. */
class LocalProviderTest extends ProviderCases {
    @Override
    protected void connect(String more) {
        home.configure(
                "\"apply\": {\"mode\": \"ask\"}, \"reader\": {\"mode\": \"on\", " + model.settings() + more + "}");
    }

    @Test
    void aServerThatWantsAKeyGetsIt() throws IOException {
        model.quirk = call -> "Bearer open-sesame".equals(call.authorization()) ? null : error(401, "Invalid API Key");
        chat(1, 1);
        assertThat(read(1).path("stopped").asText()).isEqualTo("refused");
        assertThat(cli.run("status").out()).contains("DREAMLOG_LOCAL_API_KEY");
        home.write(".env", "DREAMLOG_LOCAL_API_KEY=open-sesame\n");
        assertAllRead(2);
        assertThat(ourFilesHolding("sesame")).isEmpty();
    }

    @Test
    void aServerThatFailsOverASchemaIsAskedWithoutOne() {
        model.quirk = call -> call.body().has("response_format") ? error(500, "Internal error") : null;
        chat(1, 1);
        assertAllRead(1);
    }

    @Test
    void aMessageThatSpoilsEveryAnswerStaysUnreadForThreeRuns() {
        model.quirk = call -> call.data()
                        .path("messages")
                        .valueStream()
                        .anyMatch(message -> !message.has("context")
                                && message.path("text").asText().equals("spoiler"))
                ? new ScriptedModel.Response(200, ScriptedModel.completion("{}"))
                : null;
        said("Noor", "spoiler", 1);
        for (int day = 1; day <= 3; day++) {
            chat(1, day);
            assertThat(read(day).path("backlog").asInt()).isEqualTo(day < 3 ? 1 : 0);
        }
    }

    @Test
    void aProviderThatRefusesEveryMessageHasNoneWrittenOff() {
        model.quirk = call -> call.text().contains("no meat") ? error(403, "Flagged") : null;
        chat(3, 1);
        assertThat(read(1).toString()).contains("\"backlog\":3", "filtered");
    }
}
