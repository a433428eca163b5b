package dreamlog.ops.answers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.events.log.WritePoint;
import dreamlog.ops.Cli;
import dreamlog.ops.HomeTest;
import dreamlog.ops.sample.HermesHome;
import dreamlog.ops.sample.SampleDb;
import dreamlog.ops.sample.SampleSessions;
import dreamlog.pipeline.app.Dreamlog;
import dreamlog.pipeline.forget.Forget;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.journal.Journal;
import dreamlog.pipeline.judge.ModelJudge;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ForgetTest extends HomeTest {
    private static final String CAT = "Noor's cat is called Quillibet";
    private static final String SAYS_CAT = "My cat is called Quillibet";

    private void assertGone(String word) throws IOException {
        assertThat(ourFilesHolding(word)).isEmpty();
        StringBuilder all = new StringBuilder(cli.run("log", "--text").out()
                + cli.run("judge", "sent", "--json").out()
                + cli.run("diff", "..", "--json").out());
        for (JsonNode night : cli.json("nights")) {
            String number = night.path("night").asText();
            all.append(cli.json("replay", number)).append(cli.json("mentions", "--night", number));
            List.of("1", "2", "3")
                    .forEach(fact -> all.append(
                            cli.run("why", fact, "--night", number, "--json").out()));
        }
        assertThat(all.toString().contains(word)).as("some command shows it").isFalse();
        assertThat(cli.json("audit").path("ok").asBoolean()).isTrue();
    }

    private void catAndStudio() {
        fact(CAT);
        fact(STUDIO);
        said("Noor", SAYS_CAT, 1);
        said("Noor", SAYS_CAT + ". " + STILL, 2, 3);
    }

    private Set<String> keys() throws SQLException {
        Set<String> keys = new HashSet<>();
        try (Connection db = DriverManager.getConnection(
                        "jdbc:sqlite:" + root.resolve("dreamlog/keys.db").toUri());
                Statement sql = db.createStatement();
                ResultSet rows = sql.executeQuery("SELECT key FROM keys")) {
            while (rows.next()) {
                keys.add(new String(rows.getBytes(1), StandardCharsets.ISO_8859_1));
            }
        }
        return keys;
    }

    /** The fact is promoted, judged, merged into, archived and logged by cron, with a tail running throughout. */
    @Test
    void aTombstoneErasesEveryCopyAndOtherFactsLoseNothing() throws Exception {
        home.configure(
                "\"diary\": {\"keep_sections\": 1}, \"judge\": {\"mode\": \"shadow\", \"send_from\": \"trusted\", \"send_sources\": [\"telegram\"]}");
        home.write("cron/jobs.json", "{\"jobs\": [{\"id\": \"abc\", \"script\": \"dream-precheck.py\"}]}");
        home.write(
                "memories/DREAMS.md",
                "## Dream 2026-01-01\n14 days\n\n**Unused (2):** Quillibet the cat; Bees are fine [#9]\n");
        catAndStudio();
        Process tail = cli.process(List.of(), "tail", "--now", Cli.night(9).toString())
                .redirectOutput(scratch.resolve("tail").toFile())
                .start();
        try {
            IntFunction<JsonNode> judged = day -> new Dreamlog(cli.context(Cli.night(day), point -> {}))
                    .night(false, () -> ModelJudge.standIn(question -> "confirms"), (result, texts) -> result.report());
            JsonNode first = judged.apply(4);
            home.write("cron/output/abc/1.md", first.toString());
            home.write("cron/output/abc/2.md", "{\"wakeAgent\": false}");
            fact("Noor's cat is named Quillibet");
            home.memory(List.of(CAT));
            assertThat(judged.apply(5).at("/duplicate_pairs/0/proposal").asText())
                    .isEqualTo("D-3");
            home.store().merge(3, 1);
            home.memory(List.of());
            assertThat(judged.apply(6).path("duplicate_pairs")).isEmpty();
            assertThat(ourFilesHolding("Quillibet"))
                    .contains("memories/DREAMS.md.archive.md", "cache/dream-proposals.json", "cron/output/abc/1.md");
            assertThat(cli.run("judge", "sent", "--json").out()).contains("Quillibet");
            Set<String> destroyed = keys();

            home.store().forget(1, Cli.day(7));
            await().atMost(Duration.ofSeconds(30))
                    .until(() -> Files.readString(scratch.resolve("tail")).contains("ForgetFinished"));

            assertGone("Quillibet");
            destroyed.removeAll(keys());
            assertThat(destroyed).hasSizeGreaterThan(5);
            assertThat(ourFiles().values().stream()
                            .anyMatch(bytes -> destroyed.stream().anyMatch(bytes::contains)))
                    .isFalse();
            assertThat(ourFilesHolding("Bees are fine")).hasSize(1);
            assertThat(root.resolve("cron/output/abc/2.md")).exists();
            JsonNode replayed = cli.json("replay", "1");
            assertThat(replayed.path("promotions").findValuesAsText("content")).containsExactly("[withheld]", STUDIO);
            assertThat(replayed.findValues("score")).isEqualTo(first.findValues("score"));
            assertThat(judged.apply(8).at("/promotions/0/ref_days").asInt()).isEqualTo(2);
        } finally {
            tail.destroy();
        }
        assertThat(tail.waitFor()).isZero();
    }

    @Test
    void itStaysOutUntilAPersonSaysItAgain() throws IOException {
        catAndStudio();
        said("Noor", "Quillibet was a tiny kitten", -100);
        night(4);
        Path before = backUp(home.store().db());
        home.store().forget(1, Cli.day(5));
        assertThat(cli.at(Cli.day(5)).run("gate", "sweep").out()).contains("1 forgotten fact");
        assertThat(cli.run("gate", "sweep").out()).isEmpty();

        home.sessions().compact("group", 5, Cli.day(6));
        night(6);
        restore(before, "memory_store.db");
        cli.environment.put("DREAM_CORR_DAYS", "200");
        night(7);
        home.store().db().run("DELETE FROM facts WHERE fact_id = 1");
        long again = home.store().add(CAT, Cli.day(8));
        night(8);
        assertGone("Quillibet");

        said("Noor", SAYS_CAT, 9);
        JsonNode afresh = night(9);

        assertThat(Cli.ids(afresh, "new_facts")).contains(again);
        assertThat(cli.json("mentions", Long.toString(again))).hasSize(1);
    }

    @Test
    void theCommandSaysWhatRemainsWithoutQuotingItAndADryRunErasesNothing() throws IOException {
        catAndStudio();
        home.memory(List.of(CAT, STUDIO));
        night(4);
        Map<String, String> before = ourFiles();
        JsonNode preview = cli.json("forget", "1", "--dry-run");
        cli.interactive = true;
        cli.input = "n\n";
        assertThat(cli.run("forget", "1").exit()).isEqualTo(1);
        assertThat(ourFiles().equals(before)).isTrue();

        JsonNode report = cli.json("forget", "1", "--yes");

        assertThat(report.path("erased")).isEqualTo(preview.path("erased"));
        assertThat(report.at("/erased/messages").asInt()).isEqualTo(3);
        assertThat(report.toString()).doesNotContain("Quillibet");
        assertThat(report.at("/remains/0/call"))
                .hasToString("{\"tool\":\"fact_store\",\"action\":\"forget\",\"fact_id\":1}");
        String anchor = report.at("/remains/1/call/old_text").asText();
        assertThat(List.of(CAT, STUDIO))
                .filteredOn(entry -> entry.contains(anchor))
                .containsExactly(CAT);
        night(5);
        assertGone("Quillibet");
    }

    @Test
    void aPhraseThatNeverBecameAFactIsErasedInAnyInflection() throws IOException {
        said("Гоша", "Встретил Зюзюкина вчера", 1);
        said("Гоша", "Зюзюкин звонил", 2);
        said("Гоша", "Купи молока", 2);
        night(3);

        assertThat(cli.json("forget", "--text", "Зюзюкин")
                        .at("/erased/messages")
                        .asInt())
                .isEqualTo(2);

        assertGone("Зюзюкин");
        assertThat(cli.run("log", "--text").out()).contains("Купи молока");
    }

    @Test
    void aChatIsWithdrawnWithItsEvidence() throws IOException {
        catAndStudio();
        said("Noor", "Wombats", 3);
        night(4);

        cli.json("forget", "--chat", SampleSessions.GROUP);
        home.sessions().compact("group", 5, Cli.day(5));
        said("Noor", STILL, 5);

        assertThat(night(5).path("promotions")).isEmpty();
        assertThat(cli.json("mentions")).hasSize(1);
        assertThat(Cli.ids(cli.json("replay", "1"), "promotions")).hasSize(2);
        assertGone("Wombats");
    }

    @Test
    void aFactAddedAndForgottenBetweenTwoLooksIsFoundByItsDigest() throws IOException {
        said("Noor", "Hello. Straße 12 is the office.", 1);
        night(2);

        home.store()
                .forget(
                        fact("Straße 12 is the office"),
                        Cli.day(3),
                        "a5734e1f199d34310600fe73e91c07225de4ea72f17560dc6794dd8078e5c770");
        night(3);

        assertGone("office");
    }

    @Test
    void aRemovalWithoutHistoryIsAForgetButAReplacedStoreOnlyEndsFacts() throws IOException {
        home.close();
        deleteDatabase("memory_store.db");
        home = new HermesHome(root, true, false);
        Path empty = backUp(home.store().db());
        catAndStudio();
        night(4);
        home.store().forget(1, Cli.day(5));
        night(5);
        assertGone("Quillibet");

        restore(empty, "memory_store.db");

        assertThat(night(6).at("/stats/facts").asInt()).isZero();
        assertThat(cli.json("replay", "2").toString()).contains(STUDIO);
        assertThat(events("FactEnded")).hasSize(1);
    }

    @Test
    void whatCannotBeCleanedIsAnErrorAndTheNextCommandFinishesIt() throws IOException {
        catAndStudio();
        home.write("cron/output/abc/1.md", night(4).toString());
        home.write("cron/jobs.json", "{broken");

        Cli.Run failed = cli.run("forget", "1");
        assertThat(failed.exit()).isEqualTo(1);
        assertThat(failed.err()).contains("jobs.json");
        assertThat(cli.run("log", "--text").out()).doesNotContain("Quillibet");

        home.write("cron/jobs.json", "{\"jobs\": [{\"id\": \"abc\", \"script\": \"dream-precheck.py\"}]}");
        cli.json("nights");
        assertGone("Quillibet");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aMessageThatHermesDeletedLosesItsTextAfterAWeekButStillCounts(boolean keep) {
        home.configure("\"log\": {\"keep_deleted_text\": " + keep + "}");
        fact(STUDIO);
        said("Noor", STILL, 1, 2);
        night(3);
        home.sessions().db().run("DELETE FROM messages");
        night(4);
        night(10);
        assertThat(cli.run("log", "--text").out()).contains(STILL);

        assertThat(night(11).at("/promotions/0/ref_days").asInt()).isEqualTo(2);

        assertThat(cli.run("log", "--text").out().contains(STILL)).isEqualTo(keep);
    }

    @Test
    void aQuestionThatTheAgentAskedBeforeAForgetDoesNotBringTheFactBackWhenItIsAnswered() throws IOException {
        catAndStudio();
        home.sessions().row(home.sessions().group(), "assistant", "Is your cat still called Quillibet?", Cli.day(4));
        cli.at(Cli.day(4).plusSeconds(60)).json("forget", "1");

        home.sessions().say("Noor", "yes", Cli.day(4).plusSeconds(120));
        night(4);

        assertGone("Quillibet");
    }

    @Test
    void theDiaryAndTheReportLoseTheWordsOfAMessageThatHermesDeleted() throws IOException {
        said("Noor", "We went to Brumbleton today", 1, 2, 3);
        night(3);
        home.sessions().db().run("DELETE FROM messages");
        night(4);
        assertThat(ourFilesHolding("Brumbleton")).contains("memories/DREAMS.md", "cache/dream.json");

        cli.at(Cli.night(12)).run("gate", "extract");

        assertGone("Brumbleton");
    }

    @Test
    void aDeletionIsNoticedEvenIfTheCatchUpThatCopiedTheMessageWasKilled() throws IOException {
        night(0);
        said("Noor", "We went to Brumbleton today", 1);
        Context killed = cli.context(Cli.night(1), point -> {
            // The speaker's name and the message are on disk; the cursor is not.
            if (point == WritePoint.RECORD_APPENDED
                    && !events("MessageReceived").isEmpty()) {
                throw new IllegalStateException("killed");
            }
        });
        assertThatThrownBy(() -> new Dreamlog(killed).sweep(false).forgets()).hasMessage("killed");
        home.sessions().db().run("DELETE FROM messages");

        night(2);
        night(9);

        assertGone("Brumbleton");
    }

    @Test
    void aRepairDoesNotRepeatAForgetThatACrashHadNotedTwice() throws IOException {
        Path queue = root.resolve("dreamlog/queue/19700101F.cq4");
        fact(STUDIO);
        said("Noor", STILL, 1);
        night(1);
        Context killed = cli.context(Cli.day(2), point -> {
            if (point == WritePoint.FORGET_NOTED) {
                throw new IllegalStateException("killed");
            }
        });
        try (Journal journal = Journal.open(killed)) {
            assertThatThrownBy(() -> journal.write(() -> new Forget(killed, journal).chat(SampleSessions.GROUP)))
                    .hasMessage("killed");
        }
        said("Noor", STILL, 3);
        cli.at(Cli.night(3)).json("forget", "--chat", SampleSessions.GROUP);
        byte[] olderQueue = Files.readAllBytes(queue);
        night(4);

        Files.write(queue, olderQueue);
        cli.json("repair");
        night(5);

        assertThat(events("Purged")).hasSize(2);
        assertThat(cli.json("mentions")).isEmpty();
        assertThat(events("MessageMoved")).isEmpty();
    }

    @Test
    void aForgetWithNoWordsToLookForKeepsNoOtherMessageOutWhenStateDbIsLocked() {
        fact(STUDIO);
        night(0);
        said("Noor", STILL, 1, 2);
        home.store().forget(fact(CAT), Cli.day(3));
        SampleDb db = home.sessions().db();
        db.run("PRAGMA locking_mode = EXCLUSIVE");
        said("Noor", "Good night", 3);

        assertThat(new Dreamlog(cli.context(Cli.night(3), point -> {}))
                        .sweep(false)
                        .forgets())
                .hasSize(1);
        db.run("PRAGMA locking_mode = NORMAL");
        said("Noor", "Good morning", 4);

        assertThat(night(4).at("/promotions/0/mentions").asInt()).isEqualTo(2);
    }
}
