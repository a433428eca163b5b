package dreamlog.ops.hermes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assumptions.assumeThat;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.ops.Cli;
import dreamlog.ops.HomeTest;
import dreamlog.ops.format.ReleasedFormatsTest;
import dreamlog.ops.install.Job;
import dreamlog.ops.install.Role;
import dreamlog.ops.reader.ScriptedModel;
import dreamlog.ops.sample.HermesHome;
import dreamlog.ops.sample.SampleStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A home that an earlier release installed and ran in, under the real Hermes, goes on under this one. */
@Tag("hermes")
class UpgradeIT {
    /** Both were called 0.1.0. Each is built from the history, unless {@code -Darchive.COMMIT=FILE} names its archive. */
    private static final String FORMAT_1 = "281b535";

    private static final String FORMAT_2 = "4401146";

    private static final String CAT = "Noor's cat is called Quillibet";
    private static final String CHESS = "Ilya plays chess at the library club";
    private static final String VEGETARIAN = "Noor eats no meat";
    private static final String BEES = "Noor keeps bees";
    private static final String ROWS = "Noor rows";
    private static final String ALLERGY = "Noor is allergic to peanuts";

    @TempDir
    Path scratch;

    private Path archiveOf(String commit, Programs building) throws IOException {
        if (System.getProperty("archive." + commit) != null) {
            return Path.of(System.getProperty("archive." + commit));
        }
        Path tar = scratch.resolve("previous.tar");
        assumeThat(building.run("git", "-C", Path.of("..").toRealPath(), "archive", "--output", tar, commit)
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
                    programs.unpack(archiveOf(FORMAT_1, programs.forBuilding()), scratch.resolve("previous")),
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

    @Test
    void aHomeWithLearnedFactsLosesNothingAndItsNextChatGetsABrief() throws IOException {
        try (RealHermes hermes = new RealHermes(scratch)) {
            hermes.configure(Gateway.CONFIG);
            hermes.model.reader = ScriptedModel.finding(Map.of(
                    "No meat", VEGETARIAN, "my bees", BEES, "I row", ROWS, "Quillibet", CAT, "peanuts", ALLERGY));
            Programs programs = hermes.programs;
            Path previous = programs.unpack(archiveOf(FORMAT_2, programs.forBuilding()), scratch.resolve("previous"));
            programs.succeed(
                    previous,
                    "install",
                    "--apply=ask",
                    "--reader=on",
                    "--recall=on",
                    "--owner=" + Gateway.NOOR,
                    "--deliver=testchat:" + Gateway.NOOR);
            try (Gateway gateway = new Gateway(hermes)) {
                for (String words : List.of(
                        "No meat for me, thanks. I fed my bees, I row at six, and Quillibet is my cat.",
                        "No meat again. I checked my bees, I row on Sunday too, and my cat Quillibet purrs.",
                        "I am allergic to peanuts.")) {
                    gateway.say(Gateway.NOOR, Gateway.NOOR, words);
                    hermes.drive("age", "1");
                }
                gateway.say(Gateway.NOOR, Gateway.NOOR, "/new");
                gateway.tick(Role.NIGHT);
            }
            hermes.dreamlog("answer", proposal(hermes, VEGETARIAN), "yes", "--json")
                    .json();
            hermes.dreamlog("answer", proposal(hermes, ROWS), "yes", "--json").json();
            hermes.dreamlog("answer", proposal(hermes, ROWS), "undo", "--json").json();
            hermes.dreamlog("forget", "--text", "Quillibet", "--yes", "--json").json();
            JsonNode proposals = hermes.dreamlog("proposals", "--json").json();
            JsonNode night = hermes.dreamlog("replay", "1", "--json").json();
            List<String> facts = daysOfFacts(hermes);
            List<Job> jobs = hermes.jobs();
            assertThat(proposals.findValuesAsText("status")).contains("applied", "undone", "open");
            assertThat(facts).contains(VEGETARIAN + " 2", BEES + " 2", ALLERGY + " 1");
            hermes.model.requests.clear();

            String said = programs.succeed(programs.unpackInto(scratch.resolve("download")), "install")
                    .out();

            assertThat(said).contains("0 problems").doesNotContain("edited prompt");
            assertThat(hermes.model.requests).isEmpty();
            assertThat(hermes.jobs())
                    .extracting(UpgradeIT::settingsOf)
                    .isEqualTo(jobs.stream().map(UpgradeIT::settingsOf).toList());
            ReleasedFormatsTest.assertHolds(
                    "proposals", hermes.dreamlog("proposals", "--json").json(), proposals);
            ReleasedFormatsTest.assertHolds(
                    "replay", hermes.dreamlog("replay", "1", "--json").json(), night);
            assertThat(daysOfFacts(hermes)).containsExactlyInAnyOrderElementsOf(facts);
            assertThat(hermes.memory()).isEqualTo(VEGETARIAN);
            try (Gateway gateway = new Gateway(hermes)) {
                gateway.say(Gateway.NOOR, Gateway.NOOR, "Good morning");
                // Hermes 0.19 resumes the killed session with a turn of its own, which takes that session's brief.
                gateway.say(Gateway.NOOR, Gateway.NOOR, "/new");
                gateway.say(Gateway.NOOR, Gateway.NOOR, "Good morning");
                assertThat(hermes.model.heard("user"))
                        .contains("[Brief", "is allergic to peanuts", "keeps bees")
                        .doesNotContain("Quillibet");
                assertThat(hermes.model.heard("system")).contains(VEGETARIAN);

                gateway.say(Gateway.NOOR, Gateway.NOOR, "/dream yes " + proposal(hermes, BEES));
                gateway.say(Gateway.NOOR, Gateway.NOOR, "/dream undo " + proposal(hermes, VEGETARIAN));
                gateway.tick(Role.NIGHT);
            }
            assertThat(hermes.memory()).isEqualTo(BEES);
            assertThat(hermes.dreamlog("log", "--text").out()).contains(ALLERGY).doesNotContain("Quillibet");
            assertThat(hermes.dreamlog("audit", "--json").json().path("ok").asBoolean())
                    .isTrue();
        }
    }

    private static String proposal(RealHermes hermes, String content) {
        JsonNode all = hermes.dreamlog("proposals", "--json").json();
        return all.valueStream()
                .filter(one -> one.path("content").asText().equals(content))
                .findFirst()
                .orElseThrow(() -> new AssertionError(content + " is not in " + all))
                .path("proposal")
                .asText();
    }

    private static List<String> daysOfFacts(RealHermes hermes) {
        return hermes.dreamlog("facts", "--json")
                .json()
                .valueStream()
                .map(fact ->
                        fact.path("content").asText() + " " + fact.path("days").asText())
                .toList();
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
