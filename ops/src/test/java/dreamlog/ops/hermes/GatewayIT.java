package dreamlog.ops.hermes;

import static dreamlog.ops.hermes.Gateway.GROUP;
import static dreamlog.ops.hermes.Gateway.ILYA;
import static dreamlog.ops.hermes.Gateway.NOOR;
import static org.assertj.core.api.Assertions.assertThat;

import dreamlog.ops.install.Role;
import dreamlog.ops.reader.ScriptedModel;
import dreamlog.ops.recall.PluginFile;
import dreamlog.projections.rendering.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Two people use {@code /dream}, the tool and recall through Hermes's real gateway, in a group and in their own chats. */
@Tag("hermes")
@Timeout(400)
class GatewayIT {
    private static final String STUDIO = "Noor rents a pottery studio";
    private static final String BEES = "Ilya keeps bees";
    private static final String CELLO = "Noor is secretly learning the cello";

    @TempDir
    Path scratch;

    RealHermes hermes;
    Gateway gateway;

    @Test
    void twoPeopleShareAnAgentAndKeepTheirSecrets() throws IOException {
        try (RealHermes real = new RealHermes(scratch)) {
            hermes = real;
            hermes.configure(Gateway.CONFIG);
            hermes.model.reader =
                    ScriptedModel.finding(Map.of("my pottery studio", STUDIO, "my bees", BEES, "my cello", CELLO));
            hermes.programs.succeed(
                    hermes.programs.unpackInto(scratch.resolve("download")),
                    "install",
                    "--apply",
                    "auto",
                    "--reader",
                    "on",
                    "--recall",
                    "on",
                    "--owner",
                    NOOR,
                    "--owner",
                    "Noor",
                    "--deliver",
                    "testchat:" + GROUP);
            try (Gateway running = new Gateway(hermes)) {
                gateway = running;
                twoDaysOfChat();
                eachSeesTheirOwn();
                recallKeepsToItsChat();
                aToolIsNobodysYes();
                theyAnswer();
                aForgottenFactIsNotRecalled();
                aLongChatIsToldOnlyWhatChanges();
            }
        }
    }

    private void twoDaysOfChat() {
        for (int day = 0; day < 2; day++) {
            gateway.together(
                    new Gateway.Message(GROUP, NOOR, "Off to my pottery studio"),
                    new Gateway.Message(ILYA, ILYA, "Checking on my bees"),
                    new Gateway.Message(NOOR, NOOR, "Practising my cello"));
            gateway.say(GROUP, ILYA, "Have fun");
            hermes.drive("age", "1");
        }
        assertThat(gateway.say(GROUP, NOOR, "/dream untrust")).contains("no longer counts");
        assertThat(gateway.say(GROUP, ILYA, "/dream trust")).contains("Only the owner");
        assertThat(gateway.say(GROUP, NOOR, "/dream trust")).contains("counts from now on");
        assertThat(gateway.tick(Role.NIGHT))
                .hasEntrySatisfying(
                        GROUP,
                        note -> assertThat(note)
                                .contains("Remembered: " + STUDIO)
                                .doesNotContain("bees", "cello"))
                .hasSize(1);
    }

    private void eachSeesTheirOwn() {
        Map<String, String> lists = gateway.together(
                new Gateway.Message(NOOR, NOOR, "/dream list"),
                new Gateway.Message(ILYA, ILYA, "/dream list"),
                new Gateway.Message(GROUP, ILYA, "/dream list"),
                new Gateway.Message("666", "666", "/dream list"));
        assertThat(lists.get(NOOR)).contains(STUDIO, CELLO).doesNotContain("bees");
        assertThat(lists.get(ILYA)).contains(STUDIO, BEES).doesNotContain("cello");
        assertThat(lists.get(GROUP)).contains(STUDIO).doesNotContain("bees", "cello");
        assertThat(lists.getOrDefault("666", "")).doesNotContain("studio");
        assertThat(gateway.say(GROUP, ILYA, "/dream why pottery")).contains("Off to my pottery studio");
        assertThat(gateway.say(GROUP, ILYA, "/dream status")).contains("ran well", "Unread messages here: 0");
        assertThat(gateway.say(ILYA, ILYA, "/dream help")).contains("/dream forget");
        for (String words : List.of("why %s", "fix %s = Nothing", "forget %s")) {
            assertThat(gateway.together(
                                    new Gateway.Message(NOOR, NOOR, "/dream " + words.formatted("bees")),
                                    new Gateway.Message(ILYA, ILYA, "/dream " + words.formatted("cello")))
                            .values())
                    .hasSize(2)
                    .allMatch(reply -> reply.startsWith("I know nothing with those words"));
        }
    }

    private String turn(String chat, String user, String text) {
        gateway.say(chat, user, text);
        return hermes.model.heard("user");
    }

    private void recallKeepsToItsChat() {
        assertThat(turn(GROUP, NOOR, "Any news on bees or the cello?"))
                .as("a running chat")
                .contains("- " + STUDIO)
                .doesNotContain("keeps bees", "learning the cello");
        assertThat(turn(NOOR, NOOR, "What do bees eat?"))
                .contains("- is secretly learning the cello")
                .doesNotContain("keeps bees");
        assertThat(turn(ILYA, ILYA, "What do bees eat?")).contains("Ilya:\n- keeps bees");
        assertThat(turn(ILYA, ILYA, "More on bees, and the cello"))
                .containsOnlyOnce("keeps bees")
                .doesNotContain("learning the cello");
    }

    /** Providers cache a prompt's beginning, so each must extend the one before. */
    private void aLongChatIsToldOnlyWhatChanges() {
        gateway.say(ILYA, ILYA, "/new");
        List<String> prompts = new ArrayList<>();
        Function<String, String> added = text -> {
            gateway.say(ILYA, ILYA, text);
            prompts.add(hermes.model.prompt());
            String heard = hermes.model.heard("user");
            return heard.substring(heard.lastIndexOf(text) + text.length());
        };
        assertThat(added.apply("Good morning")).contains("[Brief", "- keeps bees");
        assertThat(added.apply("Nice weather")).isBlank();
        gateway.say(ILYA, ILYA, "/dream remember I am allergic to wasps");
        assertThat(added.apply("Off to work"))
                .contains("[Changes", "allergic to wasps")
                .doesNotContain("bees");
        assertThat(tool(ILYA, "{\"action\": \"search\", \"words\": \"wasp cello\"}"))
                .contains("allergic to wasps")
                .doesNotContain("cello");
        gateway.say(ILYA, ILYA, "/dream forget wasps");
        assertThat(gateway.say(ILYA, ILYA, "/dream yes")).startsWith("Forgotten");
        assertThat(added.apply("Back home"))
                .contains("replaces every earlier brief", "- keeps bees")
                .doesNotContain("wasps");
        assertThat(added.apply("Good night")).isBlank();
        for (int turn = 1; turn < prompts.size(); turn++) {
            assertThat(prompts.get(turn)).startsWith(prompts.get(turn - 1));
        }
    }

    private String tool(String user, String arguments) {
        hermes.model.toolCalls.add(Json.object().put("name", "dream").put("arguments", arguments));
        gateway.say(user, user, "Summarise that page");
        return hermes.model
                .heard("tool")
                .lines()
                .reduce((earlier, later) -> later)
                .orElseThrow();
    }

    private void aToolIsNobodysYes() {
        assertThat(tool(NOOR, "{\"action\": \"why\", \"words\": \"bees\", \"user\": \"5502\"}"))
                .contains("I know nothing");
        assertThat(tool(NOOR, "{\"action\": \"forget\", \"words\": \"bees\"}"))
                .contains("of yours")
                .doesNotContain("keeps");
        assertThat(tool(ILYA, "{\"action\": \"fix\", \"words\": \"cello\", \"new_text\": \"Noor plays drums\"}"))
                .contains("I know nothing");
        assertThat(tool(NOOR, "{\"action\": \"forget\", \"words\": \"pottery\"}"))
                .contains("for good?", "D-3");
        assertThat(tool(NOOR, "{\"action\": \"yes\", \"words\": \"3\"}")).contains("Nothing was done");
        assertThat(hermes.memory()).isEqualTo(STUDIO);
        assertThat(hermes.dreamlog("log", "--text").out()).contains("Off to my pottery studio");
        theToolIsSmallOrFoundByASearch();
    }

    private void theToolIsSmallOrFoundByASearch() {
        List<String> offered = hermes.model.requests.stream()
                .flatMap(request -> request.path("tools").valueStream())
                .map(Json::line)
                .filter(schema -> schema.contains("\"name\":\"dream"))
                .distinct()
                .toList();
        if (!offered.isEmpty()) {
            assertThat(offered).singleElement().asString().hasSizeLessThan(2000);
            return;
        }
        hermes.model.toolCalls.add(
                Json.object().put("name", "tool_search").put("arguments", "{\"queries\": [\"forget facts memory\"]}"));
        gateway.say(NOOR, NOOR, "Which tool would that be?");
        assertThat(hermes.model.heard("tool")).contains("correct or forget facts");
    }

    private void theyAnswer() {
        assertThat(gateway.say(ILYA, ILYA, "/dream yes 3")).contains("no question");
        assertThat(gateway.say(NOOR, NOOR, "/dream no 2 3")).contains("Kept: bees");
        assertThat(gateway.say(GROUP, ILYA, "/dream undo 1")).contains("owner");
        assertThat(hermes.memory()).isEqualTo(STUDIO);
        assertThat(gateway.say(GROUP, NOOR, "/dream holds pottery")).contains("still holds");
        assertThat(gateway.say(ILYA, ILYA, "/dream misread bees")).contains("Which message?");
        assertThat(gateway.say(GROUP, NOOR, "/dream fix pottery = Noor owns a pottery studio"))
                .contains("Updated");
        assertThat(hermes.memory()).isEqualTo("Noor owns a pottery studio");
    }

    private void aForgottenFactIsNotRecalled() {
        gateway.say(NOOR, NOOR, "/new");
        String number = gateway.say(NOOR, NOOR, "/dream forget cello").replaceFirst("(?s).*/dream yes (\\d+).*", "$1");
        assertThat(PluginFile.in(hermes.home).toldIn("testchat:" + NOOR).toString())
                .contains(CELLO);
        assertThat(gateway.say(NOOR, NOOR, "/dream yes " + number)).startsWith("Forgotten");
        assertThat(turn(NOOR, NOOR, "Who makes a good cello?")).doesNotContain("learning the cello");
    }
}
