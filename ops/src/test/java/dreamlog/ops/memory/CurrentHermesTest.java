package dreamlog.ops.memory;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.ops.Cli;
import dreamlog.ops.reader.ScriptedModel;
import dreamlog.pipeline.home.Delivery;
import dreamlog.projections.rendering.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the night's job prints, and what we hand the agent, fits the Hermes and the platform that it reaches. */
class CurrentHermesTest extends WritingHome {
    private void deliverBy(String target) {
        home.write(
                "cron/jobs.json",
                "{\"jobs\": [{\"id\": \"1\", \"script\": \"" + Delivery.NIGHT + "\", \"deliver\": \"" + target
                        + "\"}]}");
    }

    private void hermesOffersPatch() {
        mode("agent");
        String script = "read -r request; echo '{\"dreamlog\": {\"rewrites_by\": \"patch\"}}'";
        home.write("plugin-data/dreamlog/bridge.json", Json.line(Json.strings(List.of("/bin/sh", "-c", script))));
    }

    @Test
    void aForgetsCallUsesNoReplaceAndQuotesNothing() {
        hermesOffersPatch();
        home.memory(List.of("Likes green tea. Noor's cat is called Quillibet."));
        fact("Noor's cat is called Quillibet");
        night(1);

        JsonNode call = cli.json("forget", "1").findValues("call").stream()
                .filter(one -> one.path("tool").asText().equals("memory"))
                .findFirst()
                .orElseThrow();

        assertThat(call.findValuesAsText("action")).containsExactly("remove", "add");
        assertThat(call.at("/operations/1/content").asText()).isEqualTo("Likes green tea.");
        assertThat(call.toString()).doesNotContain("Quillibet");
    }

    @Test
    void aYesGivesTheAgentAPatchOfTheWholeEntry() {
        hermesOffersPatch();
        home.memory(List.of("Noor likes green tea. " + STUDIO + "."));
        said("Noor", "I don't rent the pottery studio on Alder Street any more", 1);
        night(1);

        JsonNode call = cli.json("answer", "D-1", "yes").path("call");

        assertThat(call.path("action").asText()).isEqualTo("patch");
        assertThat(call.path("old_text").asText()).isEqualTo("Noor likes green tea. " + STUDIO + ".");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            matrix   | MATRIX_HOME_ROOM=!a:b.example      |                                                     | matrix:!a:b.example
            email    | EMAIL_HOME_ADDRESS=noor@b.example  |                                                     | email:noor@b.example
            telegram |                                    | platforms: {telegram: {home_channel: {chat_id: 7}}} | telegram:7
            telegram | TELEGRAM_HOME_CHANNEL=8            | platforms: {telegram: {home_channel: {chat_id: 7}}} | telegram:8
            """)
    void theHomeChatIsFoundWhereHermesKeepsIt(String platform, String variable, String config, String chat) {
        deliverBy(platform);
        home.write(".env", variable == null ? "" : variable);
        home.write("config.yaml", config == null ? "" : config);

        assertThat(new Delivery(cli.context(cli.now, point -> {}), Delivery.NIGHT).chats())
                .containsExactly(chat);
    }

    @Test
    void slackIsToldTheCommandThatItHas() {
        home.write("dreaming.json", "{\"apply\": {\"mode\": \"auto\"}}");
        deliverBy("slack:D1");
        fact(STUDIO);
        String session = home.sessions().session("s", "slack", "D1");
        home.sessions().row(session, "user", STILL, Cli.day(1));
        home.sessions().row(session, "user", STILL, Cli.day(2));

        assertThat(note(2)).contains("/hermes dream undo 1").doesNotContain("/dream");
        assertThat(cli.run("chat", "--platform=slack", "--chat=D1", "--user=D1", "help")
                        .out())
                .contains("/hermes dream list")
                .doesNotContain("/dream");
    }

    @Test
    void aPersonsAsterisksAreNoItalics() {
        home.memory(List.of("The kiln shelf measures 2*3*4"));
        saidInPrivate(NOOR, "Hello", 1);
        night(1);

        assertThat(dream(NOOR, "why kiln")).contains("2∗3∗4");
    }

    @Test
    void aNightAsOfALaterDateReads() throws IOException {
        try (ScriptedModel model = new ScriptedModel()) {
            model.script = ScriptedModel.finding(Map.of("No meat", "User is vegetarian"));
            home.configure("\"apply\": {\"mode\": \"auto\"}, \"reader\": {\"mode\": \"on\", " + model.settings() + "}");
            deliverTo(NOOR);
            saidInPrivate(NOOR, "No meat for me, I am vegetarian", 1, 2);

            assertThat(cli.run("gate", "night", "--now", Cli.night(5).toString())
                            .out())
                    .contains("Remembered: User is vegetarian");
        }
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aFullDiskGivesASentenceInPlaceOfTheNote() throws IOException {
        night(1);
        fact(STUDIO);
        Files.createSymbolicLink(root.resolve("cache/.dream.json.draft"), Path.of("/dev/full"));

        assertThat(note(2))
                .startsWith("⚠️ Dreamlog's night failed. ")
                .contains("No space left on device")
                .doesNotContain("{");
    }

    @ParameterizedTest
    @CsvSource({"'retention_days: 5', true", "'retention_days: 5, auto_prune: false', false", "'', false"})
    void whatHermesPrunedForItsAgeKeepsItsQuoteAndNothingElse(String sessions, boolean quoted) {
        home.write("config.yaml", "sessions: {" + sessions + "}");
        fact(STUDIO);
        said("Noor", STILL, 1, 2);
        said("Noor", "What a lovely morning", 2);
        note(3);
        home.sessions().db().run("DELETE FROM messages");
        note(10);
        note(18);

        assertThat(cli.run("why", "pottery").out().contains(STILL)).isEqualTo(quoted);
        assertThat(cli.run("log", "--text").out()).doesNotContain("lovely");
        cli.json("forget", "1");
        assertThat(cli.run("log", "--text").out()).doesNotContain(STILL);
    }
}
