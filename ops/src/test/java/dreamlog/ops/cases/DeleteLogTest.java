package dreamlog.ops.cases;

import static org.assertj.core.api.Assertions.assertThat;

import dreamlog.ops.memory.WritingHome;
import dreamlog.pipeline.home.Delivery;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DeleteLogTest extends WritingHome {
    @BeforeEach
    void aNightHasRun() {
        cli.environment.put("XDG_CONFIG_HOME", scratch.resolve("config").toString());
        fact(STUDIO);
        said("Noor", STILL, 1, 2, 3);
        String note = note(3);
        home.write("cron/output/" + cronId() + "/2026-11-05.md", note);
        home.write("cron/output/another/2026-11-05.md", "The weather is fine.");
    }

    private static String cronId() {
        return "0123456789a" + Delivery.NIGHT.length() % 10;
    }

    @Test
    void atATerminalItAsksFirst() {
        cli.interactive = true;
        cli.input = "n\n";
        assertThat(cli.run("uninstall", "--delete-log").exit()).isOne();
        assertThat(root.resolve("dreamlog")).isNotEmptyDirectory();
        cli.input = "y\n";
        assertThat(cli.run("uninstall", "--delete-log").exit()).isZero();
        assertThat(root.resolve("dreamlog")).doesNotExist();
    }

    @Test
    void noTextOfOursStaysEvenUnderABrokenConfig() throws IOException {
        Path diary = root.resolve("memories/DREAMS.md");
        Files.writeString(diary, Files.readString(diary) + "\n### Mine\nA good week.\n");
        assertThat(ourFilesHolding("pottery")).hasSizeGreaterThan(2);
        home.write("dreaming.json", "{");
        cli.json("uninstall", "--delete-log");
        assertThat(ourFiles()).containsOnlyKeys("memories/DREAMS.md", "cron/output/another/2026-11-05.md");
        assertThat(diary).hasContent("### Mine\nA good week.\n");
        assertThat(memory()).containsExactly(STUDIO);
    }
}
