package dreamlog.ops.cases;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.TextNode;
import dreamlog.ops.memory.WritingHome;
import dreamlog.ops.sample.SampleSessions;
import dreamlog.pipeline.home.ConfigFile;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Commands that change a setting do what they say, and nothing else. */
class ConfigEditTest extends WritingHome {
    private static final String COMMENTED = """
            // Our family's settings
            {
              "trusted_chat_ids": [
                -7, // the choir, on Tuesdays
                "%s" /* the family, all of it */
              ],
              # who we are
              %s, // the last
            }
            """.formatted(SampleSessions.GROUP, PEOPLE);

    private String config() throws IOException {
        return Files.readString(root.resolve("dreaming.json"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"DREAM_TRUSTED_CHAT_IDS", "DREAM_FAMILY_CHAT_IDS"})
    void untrustSaysWhichVariableKeepsTheGroup(String variable) {
        cli.environment.put(variable, SampleSessions.GROUP);
        assertThat(dreamInGroup(NOOR, "untrust")).contains(variable).doesNotContain("no longer counts");
    }

    @Test
    void trustSaysWhichVariableKeepsTheGroupOut() {
        home.write(".env", "DREAM_TRUSTED_CHAT_IDS=-7\n");
        assertThat(dreamInGroup(NOOR, "trust"))
                .contains("DREAM_TRUSTED_CHAT_IDS")
                .doesNotContain("from now on");
    }

    /** What {@code install} does with the owner's choices. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "{ // mine\n}",
                "{\"reader\": {\"learn\": true /* mine */}, \"apply\": null}",
                "{\r\n  'Reader.Mode': 'off', # mine\r\n  \"apply\": {\"mode\": \"ask\",},\r\n}"
            })
    void commentsOutliveNewAndNestedKeys(String saved) throws IOException {
        home.write("dreaming.json", saved);
        ConfigFile.set(
                cli.context(cli.now, point -> {}),
                Map.of(Setting.READER_MODE, TextNode.valueOf("shadow"), Setting.APPLY_MODE, TextNode.valueOf("auto")));
        assertThat(config()).contains("mine");
        Settings settings = cli.context(cli.now, point -> {}).settings();
        assertThat(settings.text(Setting.READER_MODE) + " " + settings.text(Setting.APPLY_MODE))
                .isEqualTo("shadow auto");
    }

    @Test
    void commentsOutliveUntrustAndTrust() throws IOException {
        home.write("dreaming.json", COMMENTED);
        dreamInGroup(NOOR, "untrust");
        assertThat(config()).isEqualTo(COMMENTED.replace("-7,", "-7").replace("\"" + SampleSessions.GROUP + "\"", ""));
        assertThat(dreamInGroup(NOOR, "trust")).contains("from now on");
        assertThat(config())
                .contains("// Our family's", "-7, // the choir", "/* the family", "# who", "// the last")
                .contains(SampleSessions.GROUP);
    }
}
