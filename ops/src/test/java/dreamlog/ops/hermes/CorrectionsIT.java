package dreamlog.ops.hermes;

import static dreamlog.ops.hermes.Gateway.NOOR;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.ops.install.Role;
import dreamlog.ops.reader.ScriptedModel;
import dreamlog.projections.rendering.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** One person's first week: every kind of change to memory, and its undo, through Hermes's own gateway and scheduler. */
@Tag("hermes")
@Timeout(400)
class CorrectionsIT {
    private static final String BRISTOL = "Noor lives in Bristol";
    private static final String LEEDS = "Noor lives in Leeds";
    private static final String PETS = "Likes green tea. Has a cat called Quillibet.";

    @TempDir
    Path scratch;

    RealHermes hermes;
    Gateway gateway;

    @BeforeEach
    void start() throws IOException {
        hermes = new RealHermes(scratch);
    }

    @AfterEach
    void close() {
        hermes.close();
    }

    @Test
    void everyChangeIsMadeAndTakenBack() throws IOException {
        hermes.configure(Gateway.PLATFORM);
        hermes.write(
                "memories/MEMORY.md", "Deploys on Fridays \r\n§\r\n\r\n" + PETS + "\r\n§ \r\nDeploys on Fridays\r\n");
        hermes.model.reader = ScriptedModel.finding(Map.of("I live in Bristol", BRISTOL));
        hermes.drive("type_at_the_terminal", "2", "I live in Bristol, by the harbour");
        assertThat(hermes.programs
                        .succeed(
                                hermes.programs.unpackInto(scratch.resolve("download")),
                                "install",
                                "--apply=auto",
                                "--reader=on",
                                "--recall=on",
                                "--deliver=testchat:" + NOOR)
                        .out())
                .contains("0 problems");
        try (Gateway running = new Gateway(hermes)) {
            gateway = running;
            theTerminalAndTheChatMakeTwoDays();
            aContradictionUpdatesTheEntry();
            aFixUpdatesIt();
            aForgetTakesPartOfAnEntry();
            aJobIsToldNothing();
            assertThat(dream("undo 1")).contains("Taken back");
            assertThat(hermes.memory()).doesNotContain("lives");
        }
    }

    private String dream(String words) {
        return gateway.say(NOOR, NOOR, "/dream " + words);
    }

    private static String numberIn(String reply) {
        assertThat(reply).containsPattern("D-\\d+");
        return reply.replaceFirst("(?s).*D-(\\d+).*", "$1");
    }

    private void theTerminalAndTheChatMakeTwoDays() {
        gateway.say(NOOR, NOOR, "I live in Bristol, as you know");
        hermes.drive("age", "2");
        assertThat(gateway.tick(Role.NIGHT).get(NOOR)).contains("Remembered: " + BRISTOL + " (said on 2 days)");

        gateway.say(NOOR, NOOR, "Good morning");
        assertThat(hermes.model.heard("system")).doesNotContain(BRISTOL);
        assertThat(hermes.model.heard("user")).as("a running chat").contains("- " + BRISTOL);
    }

    private void aContradictionUpdatesTheEntry() {
        hermes.model.reader = CorrectionsIT::readingTheMove;
        gateway.say(NOOR, NOOR, "I moved to Leeds");
        String note = gateway.tick(Role.NIGHT).get(NOOR);
        assertThat(note).contains("Updated: ", "Bristol → Leeds");
        assertThat(hermes.memory()).contains(LEEDS).doesNotContain(BRISTOL);

        assertThat(dream("undo " + numberIn(note))).contains("Restored");
        assertThat(hermes.memory()).contains(BRISTOL).doesNotContain(LEEDS);
    }

    private static String readingTheMove(JsonNode request) {
        ObjectNode answer = Json.object();
        answer.putArray("known");
        request.path("messages")
                .valueStream()
                .filter(message ->
                        !message.has("context") && message.path("text").asText().contains("Leeds"))
                .forEach(message -> ScriptedModel.idOf(request, BRISTOL)
                        .ifPresent(fact -> answer.withArrayProperty("known")
                                .addObject()
                                .put("message", message.path("id").asText())
                                .put("fact", fact)
                                .put("reading", "contradicts")
                                .put("quote", "I moved to Leeds")
                                .put("now", LEEDS)));
        return Json.line(answer);
    }

    private void aFixUpdatesIt() {
        String reply = dream("fix Bristol = York");
        assertThat(reply).contains("Updated");
        assertThat(hermes.memory()).contains("Noor lives in York").doesNotContain(BRISTOL);

        assertThat(dream("undo " + numberIn(reply))).contains("Restored");
        assertThat(hermes.memory()).contains(BRISTOL).doesNotContain("York");
    }

    private void aForgetTakesPartOfAnEntry() {
        String number = numberIn(dream("forget Quillibet"));
        assertThat(dream("yes " + number)).startsWith("Forgotten");
        assertThat(hermes.home.resolve("memories/MEMORY.md")).hasContent("Deploys on Fridays\n§\nLikes green tea.");

        dream("undo " + number);
        assertThat(hermes.programs
                        .run("grep", "-rl", "Quillibet", hermes.home.resolve("memories"))
                        .out())
                .as("a forget is for good, and Hermes has copied no untidy file aside")
                .isEmpty();
    }

    private void aJobIsToldNothing() {
        hermes.write("scripts/weather.py", "print('Rain')");
        hermes.drive("jobs", "create_job", """
                {"prompt": "Is it wet in Bristol, where the user lives?", "schedule": "0 5 1 1 *", "script": "weather.py"}""");
        hermes.model.toolCalls.add(Json.object().put("name", "dream").put("arguments", "{\"action\": \"list\"}"));
        hermes.drive("tick", "weather.py");
        assertThat(hermes.model.heard("tool")).contains("answers only a person").doesNotContain("Bristol");
        assertThat(hermes.model.heard("user")).contains("Is it wet").doesNotContain("Remembered from");
    }

    @Test
    void aKeyThatIsNotInDotEnvIsNamedUntilItIsPutThere() throws IOException {
        hermes.write("config.yaml", """
                model: {provider: deepseek, default: stand-in, context_length: 128000}
                model_catalog: {enabled: false}
                """);
        // With a fresh catalogue, Hermes does not look a named provider up.
        hermes.write("models_dev_cache.json", "{\"deepseek\": {\"id\": \"deepseek\", \"models\": {}}}");
        String address = "DEEPSEEK_BASE_URL=" + hermes.model.url() + "\n";
        hermes.write(".env", address);
        hermes.programs.environment.put("DEEPSEEK_API_KEY", "sk-only-in-the-shell");
        hermes.drive("say_on", "I live in Bristol", "3", "2");
        hermes.model.reader = ScriptedModel.finding(Map.of("I live in Bristol", "User lives in Bristol"));
        Path program = hermes.programs.unpackInto(scratch.resolve("download"));

        assertThat(hermes.programs
                        .run(program, "install", "--apply=auto", "--reader=on")
                        .out())
                .contains("✗ reader: The model needs DEEPSEEK_API_KEY, which is not in .env")
                .doesNotContain("sk-only");
        hermes.tick(Role.NIGHT);
        assertThat(hermes.programs
                        .succeed("grep", "-rh", "unread", hermes.home.resolve("cron/output"))
                        .out())
                .contains("only the keys in its .env");

        hermes.write(".env", address + "DEEPSEEK_API_KEY=sk-only-in-the-shell\n");
        assertThat(hermes.dreamlog("doctor").out()).contains("added, changed and removed", "0 problems");
        assertThat(hermes.memory()).isEmpty();
        hermes.tick(Role.NIGHT);
        assertThat(hermes.memory()).isEqualTo("User lives in Bristol");
    }

    @Test
    void theNightWritesWhilePluginsAreIsolated() throws IOException {
        hermes.configure("plugins: {isolation: host}\nmemory: {provider: holographic}");
        hermes.confirmTheStudio();
        assertThat(hermes.programs
                        .succeed(hermes.programs.unpackInto(scratch.resolve("download")), "install", "--apply=auto")
                        .out())
                .contains("! chat: plugins.isolation is host", "0 problems");
        hermes.tick(Role.NIGHT);
        assertThat(hermes.memory()).contains("pottery studio");
    }
}
