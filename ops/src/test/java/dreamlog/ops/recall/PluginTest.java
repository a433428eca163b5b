package dreamlog.ops.recall;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dreamlog.ops.memory.WritingHome;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Runs the plugin's unit tests, on a file that the program wrote. */
class PluginTest extends WritingHome {
    @Test
    void thePluginsOwnTestsPass() throws IOException, InterruptedException {
        home.configure(PEOPLE + ", \"recall\": {\"enabled\": true, \"brief_tokens\": 48}");
        List.of(
                        "Noor owns a red kayak",
                        "Noor's dentist is Dr Okonedo",
                        "Галина принимает метформин",
                        "小岚每周三去学陶艺",
                        "Noor is allergic to penicillin")
                .forEach(this::fact);
        note(1);

        ProcessBuilder python =
                new ProcessBuilder("python3", "-B", "src/test/python/test_recall.py").redirectErrorStream(true);
        python.environment().put("HERMES_HOME", root.toString());
        Process tests = python.start();

        assertThat(new String(tests.getInputStream().readAllBytes(), UTF_8)).endsWith("OK\n");
        assertThat(tests.waitFor()).isZero();
    }
}
