package dreamlog.ops.hermes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assumptions.assumeThat;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.events.log.PrivateFiles;
import dreamlog.ops.Cli;
import dreamlog.ops.sample.HermesHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Both ways to get the program work on their own, from any folder. */
@Tag("hermes")
class PackageIT {
    @TempDir
    Path scratch;

    @Test
    void theArchiveRunsFromAFolderWithASpace() throws IOException {
        Programs programs = new Programs(scratch);
        Path dreamlog = programs.unpackInto(scratch.resolve("my programs"));

        assertThat(programs.succeed(dreamlog, "--version").out()).matches("dreamlog \\d[\\w.-]+\n");
        Path completion = Files.writeString(
                scratch.resolve("completion"),
                programs.succeed(dreamlog, "completion").out());
        assertThat(programs.succeed(
                                "bash",
                                "-c",
                                ". \"$0\"; COMP_WORDS=(dreamlog uni); COMP_CWORD=1; COMP_LINE='dreamlog uni'; _complete_dreamlog; echo $COMPREPLY",
                                completion)
                        .out())
                .isEqualTo("uninstall\n");
        playsTheDemoAndANight(programs, dreamlog);
    }

    @Test
    void aCloneRunsOnceItsOriginIsGone() throws IOException {
        Path checkout = Path.of("..").toRealPath();
        assumeThat(checkout.resolve(".git")).exists();
        Programs programs = new Programs(scratch);
        // Maven needs the developer's own settings to find its repository.
        programs.environment.putAll(System.getenv());
        Path origin = scratch.resolve("origin");
        Path clone = scratch.resolve("my clone");
        programs.succeed("git", "clone", "--quiet", checkout, origin);
        programs.succeed("git", "clone", "--quiet", origin.toUri(), clone);
        PrivateFiles.deleteTree(origin);

        playsTheDemoAndANight(programs, clone.resolve("dreamlog"));
    }

    private void playsTheDemoAndANight(Programs programs, Path dreamlog) {
        programs.succeed(dreamlog, "demo", scratch.resolve("demo home"));
        assertThat(programs.run(dreamlog, "nights", "--json", "--home", scratch.resolve("demo home"))
                        .json()
                        .size())
                .isGreaterThan(20);

        try (HermesHome other = new HermesHome(scratch.resolve("other home"))) {
            long fact = other.store().add("Noor rents a pottery studio on Alder Street", Cli.day(-6));
            IntStream.of(-5, -3, -2, 0)
                    .forEach(day -> other.sessions()
                            .say("Noor", "I still rent the pottery studio on Alder Street", Cli.day(day)));

            JsonNode report = programs.run(dreamlog, "night", "--json", "--now", Cli.night(0), "--home", other.root())
                    .json();

            assertThat(Cli.ids(report, "promotions")).containsExactly(fact);
        }
    }
}
