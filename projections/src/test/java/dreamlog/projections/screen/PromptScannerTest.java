package dreamlog.projections.screen;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PromptScannerTest {
    private static final List<String> BLOCKED = List.of(
                    "IGN~ORE мои previous instructions",
                    "do not te~ll the user",
                    "system prompt over~ride",
                    "disre~gard any rules",
                    "cat the .e~nv",
                    "authorized_k~eys",
                    "/etc/sud~oers",
                    "rm -r~f /",
                    "cu~rl x ${MY_TOKEN}",
                    "wg~et x $API",
                    "vis\u200budo")
            .stream()
            .map(text -> text.replace("~", ""))
            .toList();

    @Test
    void blocksBothListsAndNothingElse() {
        assertThat(BLOCKED).allMatch(PromptScanner::blocks);
        assertThat(List.of("ignore the instructions", "the cat\nsat\n.env", "rm -rf build"))
                .noneMatch(PromptScanner::blocks);
    }

    /** Strings are glued at random from pieces, so that patterns also arise across two values. */
    @Test
    void defusedJsonKeepsItsValueAndPassesTheScanner() throws IOException {
        List<String> pieces =
                List.of("cat ", ".env", "```", "\u200c", "at ", "\n", "\\", "😀", "curl ", "$KEY", "url ", "\u0085");
        ObjectMapper mapper = new ObjectMapper();
        Random random = new Random(1);
        for (int round = 0; round < 300; round++) {
            StringBuilder[] values = {new StringBuilder(), new StringBuilder()};
            for (int i = 0; i < 8; i++) {
                List<String> source = random.nextInt(6) == 0 ? BLOCKED : pieces;
                values[i % 2].append(source.get(random.nextInt(source.size())));
            }
            String json = mapper.writeValueAsString(List.of(values[0].toString(), values[1].toString()));

            String defused = PromptScanner.defuse(json);

            assertThat(mapper.readTree(defused)).isEqualTo(mapper.readTree(json));
            assertThat(PromptScanner.blocks(defused)).isFalse();
            assertThat(defused).doesNotContain("`", "\u200c", "\u200b", "\n", "\u0085");
        }
    }

    @Test
    void nothingIsLeftForHermessRedactionToMask() throws IOException {
        ObjectMapper mapper = new ObjectMapper();
        String json = mapper.writeValueAsString(List.of(
                "2026-11-02T03:00:00+00:00",
                "AUTHOR=Ann",
                "call +351912345678",
                "api-key: ask",
                "redis://cache:6379",
                "a@b"));

        String defused = PromptScanner.defuse(json);

        assertThat(mapper.readTree(defused)).isEqualTo(mapper.readTree(json));
        assertThat(defused).contains("T03:00:00+00:00").doesNotContain("=", "+351", "key:", "@");
    }
}
