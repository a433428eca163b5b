package dreamlog.ops.hermes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assumptions.assumeThat;

import dreamlog.events.log.PrivateFiles;
import dreamlog.ops.HomeTest;
import dreamlog.ops.install.Role;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** All three ways to get the program work on their own, from any folder. */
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
        playsTheDemo(programs, dreamlog);
        carriesItsLicences(scratch.resolve("my programs"));
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void theArchiveWithARuntimeNeedsNoJava() throws IOException {
        try (RealHermes hermes = new RealHermes(scratch)) {
            Programs programs = hermes.programs;
            programs.hideJava();
            Path download = scratch.resolve("my download");
            Path dreamlog = programs.unpack(programs.archive(true), download);

            assertThat(Files.size(programs.archive(true))).isLessThanOrEqualTo(90_000_000);
            assertThat(download.resolve("runtime/lib/server/classes.jsa")).exists();
            assertThat(download.resolve("runtime/legal/java.base")).isNotEmptyDirectory();
            carriesItsLicences(download);
            playsTheDemo(programs, dreamlog);
            installsAndRunsANight(hermes, dreamlog, download);
        }
    }

    @Test
    void aCloneRunsOnceItsOriginIsGone() throws IOException {
        Path checkout = Path.of("..").toRealPath();
        assumeThat(checkout.resolve(".git")).exists();
        try (RealHermes hermes = new RealHermes(scratch)) {
            Programs building = hermes.programs.forBuilding();
            Path origin = scratch.resolve("origin");
            Path clone = scratch.resolve("my clone");
            building.succeed("git", "clone", "--quiet", checkout, origin);
            building.succeed("git", "clone", "--quiet", origin.toUri(), clone);
            PrivateFiles.deleteTree(origin);

            playsTheDemo(building, clone.resolve("dreamlog"));
            installsAndRunsANight(hermes, clone.resolve("dreamlog"), clone);
        }
    }

    private void playsTheDemo(Programs programs, Path dreamlog) {
        Path home = scratch.resolve("demo home");
        programs.succeed(dreamlog, "demo", home);
        assertThat(programs.run(dreamlog, "nights", "--json", "--home", home)
                        .json()
                        .size())
                .isGreaterThan(20);
    }

    private static void installsAndRunsANight(RealHermes hermes, Path dreamlog, Path folder) throws IOException {
        hermes.programs.succeed(dreamlog, "install", "--apply", "auto");
        try (Stream<Path> files = Files.walk(hermes.home.resolve("plugin-data/dreamlog"))) {
            assertThat(files)
                    .as("the first /dream need not make it")
                    .anyMatch(file -> file.toString().matches(".*/cache/\\d+/classes\\.jsa"));
        }
        assertThat(hermes.home.resolve("plugins/dreamlog/plugin.yaml"))
                .content()
                .contains(hermes.dreamlog("--version").out().replace("dreamlog", "version:"));
        PrivateFiles.deleteTree(folder);
        hermes.confirmTheStudio();

        hermes.tick(Role.NIGHT);

        assertThat(hermes.home.resolve("memories/USER.md")).content().contains(HomeTest.STUDIO);
        assertThat(hermes.dreamlog("doctor").out()).contains("0 problems");
    }

    private static void carriesItsLicences(Path unpacked) throws IOException {
        assertThat(unpacked.resolve("LICENSE")).content().startsWith("MIT License");
        String notices = Files.readString(unpacked.resolve("NOTICES.txt"));
        // A notice names a library as GROUP:NAME:VERSION, and its jar is NAME-VERSION.jar.
        List<String> named = Pattern.compile("(?m)^[\\w.-]+:(\\S+):(\\S+)$")
                .matcher(notices)
                .results()
                .map(library -> library.group(1) + "-" + library.group(2) + ".jar")
                .toList();
        assertThat(unpacked.resolve("lib").toFile().list())
                .filteredOn(jar ->
                        jar.endsWith(".jar") && !jar.matches("(dreamlog|events|projections|pipeline|replay)\\b.*"))
                .containsExactlyInAnyOrderElementsOf(named);
        assertThat(notices).contains("wordfreq", "OpenJDK");
    }
}
