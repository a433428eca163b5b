package dreamlog.ops.night;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.events.log.PrivateFiles;
import dreamlog.ops.Cli;
import dreamlog.ops.HomeTest;
import dreamlog.ops.sample.HermesHome;
import dreamlog.ops.sample.SampleSessions;
import dreamlog.projections.settings.Setting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NightTest extends HomeTest {
    @ParameterizedTest
    @CsvSource({"true,true", "true,false", "false,true", "false,false"})
    void aFactStatedOnThreeDaysIsPromotedOnEveryGeneration(boolean currentHermes, boolean history) {
        home.close();
        home = new HermesHome(scratch.resolve("other"), currentHermes, history);
        cli = new Cli(home.root());
        fact(STUDIO);
        said("Noor", STILL, 1, 2, 3);

        JsonNode report = night(4);

        assertThat(Cli.ids(report, "promotions")).containsExactly(1L);
        assertThat(report.at("/promotions/0/evidence").findValuesAsText("text")).containsExactly(STILL, STILL, STILL);
        assertThat(cli.json("mentions").findValuesAsText("message_id")).containsExactly("1", "2", "3");
        assertThat(home.root().resolve("memories/DREAMS.md"))
                .content(UTF_8)
                .contains("## Dream 2026-11-06", "mentions 3/3d) " + STUDIO + " [#1]");
    }

    @Test
    void machinesStrangersQuotesAndCopiesPromoteNothing() {
        fact(STUDIO);
        SampleSessions sessions = home.sessions();
        sessions.session("child", "telegram", "7");
        sessions.db().run("UPDATE sessions SET parent_session_id = 'cron_1' WHERE id = 'child'");
        for (int day = 1; day <= 3; day++) {
            sessions.row(sessions.session("cron_1", "cron", null), "user", STUDIO, Cli.day(day));
            sessions.row("child", "user", STUDIO, Cli.day(day));
            sessions.row(
                    sessions.session("strangers", "telegram", "-5"),
                    "user",
                    "[Noor] " + STILL + ", strangers",
                    Cli.day(day));
            sessions.reply("Noor", STUDIO, "ok thanks", Cli.day(day));
            sessions.say("Noor", "good morning <memory-context>" + STUDIO + "</memory-context>", Cli.day(day));
        }
        said("Noor", STILL, 3);
        IntStream.range(0, 3)
                .forEach(n -> sessions.compact("group", 1, Cli.day(4).plusSeconds(n)));

        JsonNode report = night(5);

        assertThat(report.path("promotions")).isEmpty();
        assertThat(report.at("/new_facts/0/mentions").asInt()).isEqualTo(1);
        assertThat(cli.run("why", "1").out()).contains("cron", "6 messages in machine sessions");
        assertThat(cli.run("log", "--text").out()).doesNotContain("strangers");
    }

    @Test
    void aShortYesAnswersTheAgentsQuestionAndARewindTakesItBack() {
        fact("Noor rides a green Vespa");
        home.sessions()
                .row(home.sessions().group(), "assistant", "Booked. Do you still ride the green Vespa?", Cli.day(1));
        long row = home.sessions().say("Noor", "yes", Cli.day(1).plusSeconds(30));
        assertThat(night(2).at("/new_facts/0/mentions").asInt()).isEqualTo(1);

        home.sessions().rewind(row);

        assertThat(night(3).at("/new_facts/0/mentions").asInt()).isZero();
        assertThat(cli.json("mentions", "--night", "1")).hasSize(1);
    }

    @Test
    void wideningTheTrustOrTheWindowRescans() {
        home.store().add(STUDIO, Cli.day(-100));
        said("Noor", STILL, -80);
        home.sessions().row(home.sessions().session("other", "telegram", "-5"), "user", "[Noor] " + STILL, Cli.day(1));
        night(2);
        assertThat(cli.json("mentions")).isEmpty();

        cli.environment.putAll(Map.of("DREAM_TRUSTED_CHAT_IDS", SampleSessions.GROUP + ",-5", "DREAM_CORR_DAYS", "90"));
        night(3);

        assertThat(cli.json("mentions")).hasSize(2);
    }

    @Test
    void aNightReplaysByteForByteWithHermesGoneInAnotherZoneAndLocale() throws Exception {
        fact(STUDIO);
        fact("Гоша пьёт кофе, İstanbul");
        said("Noor", STILL, 1, 2);
        home.memory(List.of("Ilya plays chess at the club"));
        String reported = cli.at(Cli.night(3)).run("night", "--json").out();
        assertThat(root.resolve("cache/dream.json")).content(UTF_8).isEqualTo(reported);
        home.close();
        deleteDatabase("state.db");
        deleteDatabase("memory_store.db");
        PrivateFiles.deleteTree(root.resolve("memories"));
        cli.environment.putAll(Map.of("TZ", "Pacific/Kiritimati", "LC_ALL", "C"));
        List<String> turkish = List.of("-Duser.language=tr", "-Duser.country=TR");

        assertThat(output(cli.process(turkish, "replay", "1", "--json"))).isEqualTo(reported);
        assertThat(output(cli.process(turkish, "audit"))).contains("verified", "mismatches: 0");
    }

    @Test
    void withAnyOneKeyDestroyedTheNightStillReplaysAndAudits() throws Exception {
        home.configure("\"probes\": [\"green Vespa\"]");
        fact(STUDIO);
        fact("Ilya plays chess on Fridays");
        fact("Ilya plays his chess on Fridays");
        said("Noor", STILL, 1, 2);
        home.memory(List.of("Ilya plays chess on Mondays"));
        night(3);
        Path keys = root.resolve("dreamlog/keys.db");
        byte[] whole = Files.readAllBytes(keys);
        int withheld = 0;
        for (int n = 0; n < 8; n++) {
            try (Connection db = DriverManager.getConnection("jdbc:sqlite:" + keys.toUri());
                    Statement sql = db.createStatement()) {
                assertThat(sql.executeUpdate(
                                "DELETE FROM keys WHERE id = (SELECT id FROM keys ORDER BY id LIMIT 1 OFFSET " + n
                                        + ")"))
                        .isEqualTo(1);
            }
            JsonNode replayed = cli.json("replay", "1");
            assertThat(Cli.ids(replayed, "promotions")).containsExactly(1L);
            assertThat(cli.json("audit").path("ok").asBoolean()).isTrue();
            withheld += replayed.toString().contains("[withheld]") ? 1 : 0;
            Files.write(keys, whole);
        }
        assertThat(withheld).as("all but the speaker's name are shown").isEqualTo(7);
    }

    @Test
    void aDryRunChangesNoByteAndTheLogHoldsNoPlainText() throws IOException {
        fact(STUDIO);
        said("Noor", STILL, 1, 2);
        assertThat(Cli.ids(cli.at(Cli.night(3)).json("night", "--dry-run"), "promotions"))
                .containsExactly(1L);
        assertThat(root.resolve("dreamlog")).doesNotExist();
        night(3);
        said("Noor", STILL, 4);
        Map<String, String> before = ourFiles();

        assertThat(cli.at(Cli.night(5))
                        .json("night", "--dry-run")
                        .at("/promotions/0/ref_days")
                        .asInt())
                .isEqualTo(3);
        assertThat(cli.json("night", "--explain", "1").path("ref_days").asInt()).isEqualTo(3);

        assertThat(ourFiles().equals(before)).isTrue();
        assertThat(Stream.concat(ourFilesHolding("pottery").stream(), ourFilesHolding("Noor").stream()))
                .noneMatch(name -> name.startsWith("dreamlog"));
    }

    @Test
    void theSameNightFromTwoProcessesAndOnceMoreRunsOnce() throws Exception {
        fact(STUDIO);
        List<Process> both = new ArrayList<>();
        for (int n = 0; n < 2; n++) {
            both.add(cli.process(List.of(), "night", "--now", Cli.night(1).toString())
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .start());
        }
        String warnings = "";
        for (Process process : both) {
            warnings += new String(process.getErrorStream().readAllBytes(), UTF_8);
            process.waitFor();
        }

        assertThat(warnings).containsAnyOf("Another night is running", "Nothing is new");
        assertThat(cli.at(Cli.night(1).plusSeconds(3600)).run("night").err()).contains("Nothing is new");
        assertThat(events("NightOpened")).hasSize(1);
    }

    @Test
    void withNoZoneSetDaysFollowTheHostsAndARepeatedHourRunsOneNight() throws Exception {
        home.write("config.yaml", "memory:\n  provider: holographic\n");
        home.store().add(STUDIO, Instant.parse("2027-04-01T00:00:00Z"));
        home.sessions()
                .say(
                        "Noor",
                        STILL,
                        OffsetDateTime.parse("2027-04-04T00:10+11:00").toInstant());
        home.sessions()
                .say(
                        "Noor",
                        STILL,
                        OffsetDateTime.parse("2027-04-04T23:50+10:00").toInstant());
        cli.environment.put("TZ", "Australia/Sydney");
        String last = "";
        for (String now : List.of("2027-04-04T02:30+11:00", "2027-04-04T02:30+10:00", "2027-04-05T02:30+10:00")) {
            last = output(cli.process(List.of(), "night", "--json", "--now", now));
        }

        assertThat(last)
                .contains("\"night\": 2", "\"timezone\": \"Australia/Sydney\"", "\"mentions\": 2", "\"ref_days\": 1");
    }

    @Test
    void rebuildRestoresEveryDerivedFileAndKeepsSectionsThatAreNotOurs() throws IOException {
        home.configure("\"diary\": {\"keep_sections\": 3}");
        fact(STUDIO);
        fact("Ilya keeps bees behind the garage");
        fact("Ilya keeps his bees behind the garage");
        said("Noor", STILL, 1, 2);
        IntStream.rangeClosed(1, 5).forEach(this::answeredGate);
        cli.json("answer", "D-1", "yes");
        Map<String, String> before = ourFiles();
        before.keySet().removeIf(name -> name.startsWith("dreamlog"));
        assertThat(before)
                .containsOnlyKeys(
                        "cache/dream.json",
                        "cache/dream-proposals.json",
                        "memories/DREAMS.md",
                        "memories/DREAMS.md.archive.md");
        for (String name : before.keySet()) {
            Files.delete(root.resolve(name));
        }

        cli.json("rebuild");
        assertThat(ourFiles()).containsAllEntriesOf(before);

        String foreign = "# Dreams\n\n## Dream 2026-01-01\n14 days\n\n- old line\n";
        home.write("memories/DREAMS.md.archive.md", foreign);
        cli.json("rebuild");
        assertThat(root.resolve("memories/DREAMS.md.archive.md"))
                .content(UTF_8)
                .startsWith(foreign)
                .contains("## Dream 2026-11-03");
    }

    @Test
    void controlCharactersNeverReachTheTerminal() {
        fact("Noor likes \u009b31m red \u001b]0;x\u0007 tea");
        said("Noor", "I like \u001b[2J red tea", 1);
        night(2);

        for (String command :
                List.of("replay last", "replay last --json", "why 1", "mentions", "log --text", "log --text --json")) {
            assertThat(cli.run(command.split(" ", -1)).out()).isNotEmpty().doesNotContain("\u001b", "\u009b", "\u0007");
        }
    }

    @Test
    void theDemoPlaysAMonthThatCanBeDiffedAndAudited() {
        Path folder = scratch.resolve("demo");

        assertThat(cli.run("demo", folder.toString()).out())
                .contains("Remembered: Noor rents", "MEMORY.md now holds", "Try next");

        Cli demo = new Cli(folder);
        assertThat(demo.context(Cli.START, point -> {}).settings().text(Setting.JUDGE_MODE))
                .as("a visitor's own night pays for no call")
                .isEqualTo("off");
        assertThat(demo.json("audit").findValuesAsText("status")).hasSize(30).containsOnly("verified");
        assertThat(demo.run("diff", "1..last").out()).contains("stand-in", "- promotions", "Switch to veto");
        assertThat(demo.json("answer", "D-1", "undo").path("status").asText()).isEqualTo("undone");
        assertThat(cli.run("demo", folder.toString()).exit()).isEqualTo(2);
    }
}
