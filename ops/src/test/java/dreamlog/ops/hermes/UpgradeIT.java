package dreamlog.ops.hermes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assumptions.assumeThat;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.ops.Cli;
import dreamlog.ops.HomeTest;
import dreamlog.ops.format.ReleasedFormatsTest;
import dreamlog.ops.install.Job;
import dreamlog.ops.install.Role;
import dreamlog.ops.sample.HermesHome;
import dreamlog.ops.sample.SampleStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A home that the last release installed and ran in, under the real Hermes, goes on under this one. */
@Tag("hermes")
class UpgradeIT {
    /** Release 0.1.0. It is built from the history, unless {@code -Dprevious.archive} names its archive. */
    private static final String PREVIOUS = "281b535";

    private static final String CAT = "Noor's cat is called Quillibet";
    private static final String CHESS = "Ilya plays chess at the library club";

    @TempDir
    Path scratch;

    private Path previousArchive(Programs building) throws IOException {
        if (System.getProperty("previous.archive") != null) {
            return Path.of(System.getProperty("previous.archive"));
        }
        Path tar = scratch.resolve("previous.tar");
        assumeThat(building.run("git", "-C", Path.of("..").toRealPath(), "archive", "--output", tar, PREVIOUS)
                        .exit())
                .as("the checkout has its history")
                .isZero();
        Path source = Files.createDirectory(scratch.resolve("previous source"));
        building.succeed("tar", "-xf", tar, "-C", source);
        building.succeed("mvn", "-B", "-q", "-Dmaven.test.skip=true", "-f", source, "package");
        return source.resolve("ops/target/dreamlog-0.1.0.tar.gz");
    }

    @Test
    void installKeepsTheJobsAndEveryAnswerRejectionAndForget() throws IOException {
        try (RealHermes hermes = new RealHermes(scratch);
                HermesHome sample = new HermesHome(scratch.resolve("sample"))) {
            SampleStore store = sample.store();
            Instant longAgo = Instant.now().minus(Duration.ofDays(10));
            Files.createSymbolicLink(
                    hermes.home.resolve("memory_store.db"), sample.root().resolve("memory_store.db"));
            Programs programs = hermes.programs;
            programs.succeed(
                    programs.unpack(previousArchive(programs.forBuilding()), scratch.resolve("previous")),
                    "install",
                    "--dream-schedule",
                    "15 4 * * *");
            // The store that Hermes 0.19.0 bundles cannot merge, and so raises no question to answer.
            Stream.of(
                            HomeTest.STUDIO,
                            CAT,
                            CHESS,
                            "Ilya keeps bees behind the garage",
                            "Ilya keeps his bees behind the garage")
                    .forEach(fact -> store.add(fact, longAgo));
            hermes.drive("say_on", HomeTest.STILL, "8", "6", "4", "2");
            hermes.drive("say_on", "My cat is called Quillibet", "5", "3", "1");
            hermes.drive("say_on", CHESS, "5", "3", "1");
            hermes.tick(Role.NIGHT);
            hermes.dreamlog("answer", "D-1", "no", "--json").json();
            hermes.dreamlog("reject", "3", "--reason", "gave it up", "--json").json();
            hermes.dreamlog("forget", "2", "--yes", "--json").json();
            JsonNode night = hermes.dreamlog("replay", "1", "--json").json();
            JsonNode answers = hermes.dreamlog("reject", "--list", "--json").json();
            List<Job> jobs = hermes.jobs();

            String said = programs.succeed(programs.unpackInto(scratch.resolve("download")), "install")
                    .out();

            assertThat(said).contains("0 problems").doesNotContain("edited prompt", "MCP");
            assertThat(hermes.jobs())
                    .extracting(UpgradeIT::settingsOf)
                    .isEqualTo(jobs.stream().map(UpgradeIT::settingsOf).toList());
            assertThat(hermes.job(Role.NIGHT).text("prompt")).isEqualTo(Role.NIGHT.prompt());
            assertThat(hermes.home.resolve("plugin-data/dreamlog").toFile().list())
                    .noneMatch(name -> name.startsWith("release-"));
            ReleasedFormatsTest.assertHolds(
                    "replay", hermes.dreamlog("replay", "1", "--json").json(), night);
            ReleasedFormatsTest.assertHolds(
                    "answers", hermes.dreamlog("reject", "--list", "--json").json(), answers);
            assertThat(answers.toString()).contains("gave it up", "declined");

            store.db().run("DELETE FROM facts WHERE content = ?", CAT);
            store.add(CAT, Instant.now());
            hermes.model.requests.clear();
            hermes.tick(Role.SWEEP);
            JsonNode later = hermes.dreamlog(
                            "night",
                            "--json",
                            "--now",
                            Instant.now().plus(Duration.ofDays(20)).toString())
                    .json();

            assertThat(later.path("night").asInt()).isEqualTo(2);
            assertThat(Cli.ids(later, "promotions")).containsExactly(1L);
            assertThat(later.path("duplicate_pairs")).isEmpty();
            assertThat(hermes.dreamlog("log", "--text").out())
                    .contains(HomeTest.STILL)
                    .doesNotContain("Quillibet");
            assertThat(hermes.dreamlog("audit", "--json").json().path("ok").asBoolean())
                    .isTrue();
            assertThat(hermes.model.requests)
                    .as("no chat is sent until the owner chooses")
                    .isEmpty();
            assertThat(hermes.home.resolve("memories/USER.md"))
                    .as("and no memory is written")
                    .doesNotExist();
        }
    }

    private static List<String> settingsOf(Job job) {
        return List.of(
                job.id(),
                job.schedule(),
                job.state(),
                job.text("deliver"),
                job.text("no_agent"),
                job.text("last_run_at"));
    }
}
