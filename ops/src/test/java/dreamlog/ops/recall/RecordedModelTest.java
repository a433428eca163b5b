package dreamlog.ops.recall;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.ops.Cli;
import dreamlog.ops.install.Shipped;
import dreamlog.ops.memory.WritingHome;
import dreamlog.ops.reader.ScriptedModel;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.settings.Settings;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Replays a real model's answers through the checks, the brief and the plugin's ranking, so that no change makes the agent know less. */
class RecordedModelTest extends WritingHome {
    private final JsonNode recorded =
            Settings.json(Shipped.text("/dreamlog/ops/recall/recorded.json")).orElseThrow();

    @Test
    void theAgentKnowsEnoughAndRecallIsElseSilent() throws IOException {
        try (ScriptedModel model = new ScriptedModel()) {
            String reader = "\"reader\": {\"mode\": \"on\", " + model.settings() + "}, \"recall\": {\"enabled\": true";
            home.configure(reader + "}");
            recorded.path("nights").forEach(night -> play(night, model));

            assertThat(told("").path("brief").asText())
                    .contains("ibuprofen", "emoji", "Leeds", "2027-02-19", "O negative")
                    .doesNotContain("Larkfield", "lighthouse", "Lyon", "2027-02-12");
            home.configure(reader + ", \"brief_tokens\": 0}");
        }

        assertThat(recorded.path("asks")
                        .propertyStream()
                        .filter(ask -> !told(ask.getKey())
                                .path("recalled")
                                .asText()
                                .contains(ask.getValue().asText())))
                .as("the asks that recall alone does not answer")
                .hasSizeLessThanOrEqualTo(2);
        assertThat(recorded.path("tasks")
                        .valueStream()
                        .filter(task ->
                                !told(task.asText()).path("recalled").asText().isEmpty()))
                .as("the mere tasks that recall something")
                .hasSizeLessThanOrEqualTo(1);
    }

    private void play(JsonNode night, ScriptedModel model) {
        int day = night.path("day").asInt();
        String session = home.sessions().session("dm", "telegram", NOOR);
        List<JsonNode> messages = night.at("/request/messages")
                .valueStream()
                .filter(message -> !message.has("context"))
                .toList();
        for (int i = 0; i < messages.size(); i++) {
            home.sessions()
                    .row(
                            session,
                            "user",
                            messages.get(i).path("text").asText(),
                            Cli.day(day).plusSeconds(60L * i));
        }
        model.script = request -> renumbered(night, request);
        note(day);
    }

    /** Today's request may number its facts and messages otherwise. */
    private static String renumbered(JsonNode night, JsonNode request) {
        Map<String, String> idsByText = new HashMap<>();
        request.findParents("id")
                .forEach(item -> idsByText.put(
                        item.path("text").asText(), item.path("id").asText()));
        Map<String, String> ids = new HashMap<>();
        night.path("request")
                .findParents("id")
                .forEach(item -> ids.put(
                        item.path("id").asText(),
                        idsByText.getOrDefault(item.path("text").asText(), "")));
        return Pattern.compile("\"([fm]\\d+)\"")
                .matcher(Json.line(night.path("answer")))
                .replaceAll(id -> '"' + ids.getOrDefault(id.group(1), "") + '"');
    }

    private JsonNode told(String message) {
        return cli.run("recall", "--json", "--", message).json();
    }
}
