package dreamlog.ops.night;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dreamlog.ops.Cli;
import dreamlog.ops.HomeTest;
import dreamlog.ops.sample.HermesHome;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sqlite.util.LibraryLoaderUtil;

/** Troubles of the machine are named for what they are. */
class DamageTest extends HomeTest {
    @ParameterizedTest
    @CsvSource({"0, 0", "50, 0", "300, 0", "4096, 0", "0, 65536", "50, 131072"})
    void theQueuesMetadataHoldsNothingThatANightNeeds(int kept, int garbage) throws IOException {
        fact(STUDIO);
        said("Noor", STILL, 1, 2);
        night(1);
        Path metadata = root.resolve("dreamlog/queue/metadata.cq4t");
        byte[] damaged = Arrays.copyOf(Files.readAllBytes(metadata), kept + garbage);
        Arrays.fill(damaged, kept, damaged.length, (byte) 0x5a);
        Files.delete(metadata);
        Files.write(metadata, damaged);

        assertThat(Cli.ids(night(2), "promotions")).containsExactly(1L);
        assertThat(cli.json("audit").path("ok").asBoolean()).isTrue();
    }

    @ParameterizedTest
    @CsvSource({"200, false", "8, false", "200, true", "8, true"})
    void aLimitOnFileSizesIsNeitherABugNorDamage(int blocks, boolean afterANight)
            throws IOException, InterruptedException {
        fact(STUDIO);
        if (afterANight) {
            night(0);
        }
        said("Noor", STILL, 1);
        home.close();
        // As the start script does, so that SQLite itself need not be written under the limit.
        Path library = scratch.resolve(LibraryLoaderUtil.getNativeLibName());
        try (InputStream packed = LibraryLoaderUtil.class.getResourceAsStream(
                LibraryLoaderUtil.getNativeLibResourcePath() + "/" + library.getFileName())) {
            Files.copy(packed, library);
        }
        ProcessBuilder night = cli.process(
                List.of("-XX:-UsePerfData", "-Ddreamlog.cache=" + scratch),
                "night",
                "--now",
                Cli.night(1).toString());
        night.command().addAll(0, List.of("bash", "-c", "ulimit -f " + blocks + " && exec \"$@\"", "limited"));

        Process process = night.redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);

        assertThat(output).doesNotContain("bug", "damaged", "restore", "repair");
        assertThat(process.waitFor() == 0 || output.contains("ulimit"))
                .as(output)
                .isTrue();
        home = new HermesHome(root);
        assertThat(night(2).at("/stats/messages_window").asInt()).isEqualTo(1);
    }
}
