package dreamlog.ops.night;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.ops.Cli;
import dreamlog.ops.HomeTest;
import dreamlog.ops.sample.HermesHome;
import dreamlog.ops.sample.SampleDb;
import dreamlog.ops.sample.SampleSessions;
import dreamlog.projections.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A source that cannot be read is never an empty one, and files are read as people save them. */
class SourcesTest extends HomeTest {
    private static List<String> alerts(JsonNode report) {
        return report.path("alerts").findValuesAsText("kind");
    }

    @Test
    void noHomeIsSaidPlainly() {
        Cli nowhere = new Cli(scratch.resolve("nowhere"));

        assertThat(nowhere.run("night"))
                .satisfies(
                        run -> assertThat(run.exit()).isEqualTo(2),
                        run -> assertThat(run.err()).contains("no Hermes home"));
        assertThat(nowhere.run("gate", "night").json().path("dream_error").asText())
                .contains("no Hermes home");
        assertThat(scratch.resolve("nowhere")).doesNotExist();
    }

    @Test
    void aFreshHomeIsAQuietNight() throws IOException {
        Cli fresh = new Cli(Files.createDirectory(scratch.resolve("fresh")));

        assertThat(fresh.run("gate", "night").out()).isEqualTo("{\"wakeAgent\": false}\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[1]",
                "",
                "{\"probes\": [\"private words\" \"x\"]}",
                "{\"fact_source\": \"mem0\"}",
                "{\"a\": 1, \"a\": 2}"
            })
    void aBrokenConfigStopsTheNightWithoutQuotingIt(String config) {
        home.write("dreaming.json", config);

        Cli.Run run = cli.run("night");

        assertThat(run.exit()).isEqualTo(2);
        assertThat(run.err()).contains("dreaming.json").doesNotContain("private words", "Exception");
        assertThat(cli.run("gate", "night").json().has("dream_error")).isTrue();
        assertThat(root.resolve("dreamlog")).doesNotExist();
    }

    @Test
    void aDamagedStateDbIsAnErrorAndADamagedStoreAnAlert() throws IOException {
        fact(STUDIO);
        night(1);
        home.close();
        deleteDatabase("memory_store.db");
        assertThat(alerts(night(2))).containsExactly("fact_store_unreadable");
        home.write("memory_store.db", "not a database, ".repeat(100));
        assertThat(alerts(night(3))).containsExactly("fact_store_unreadable");
        assertThat(events("Purged")).isEmpty();

        deleteDatabase("state.db");
        home.write("state.db", "not a database, ".repeat(100));

        assertThat(cli.at(Cli.night(4))
                        .run("gate", "night")
                        .json()
                        .path("dream_error")
                        .asText())
                .contains("state.db", "damaged");
    }

    @Test
    void lockedDatabasesAreAlertsAndTheNextNightCatchesUp() {
        fact(STUDIO);
        said("Noor", STILL, 1, 2);
        home.memory(List.of("Ilya plays chess at the club"));
        for (SampleDb db : List.of(home.sessions().db(), home.store().db())) {
            db.run("PRAGMA journal_mode = DELETE");
            db.run("BEGIN EXCLUSIVE");
        }

        JsonNode locked = night(3);
        List.of(home.sessions().db(), home.store().db()).forEach(db -> db.run("COMMIT"));

        assertThat(alerts(locked)).containsExactly("messages_unavailable", "fact_store_unreadable");
        assertThat(locked.path("md_decays")).isEmpty();
        assertThat(Cli.ids(night(3), "promotions")).containsExactly(1L);
    }

    @Test
    void aWriterKeepsItsWalAndEveryWrite() throws Exception {
        said("Noor", STILL, 1);
        Path wal = root.resolve("state.db-wal");
        Object file = Files.readAttributes(wal, BasicFileAttributes.class).fileKey();

        cli.process(List.of(), "status")
                .redirectErrorStream(true)
                .redirectOutput(scratch.resolve("status").toFile())
                .start()
                .waitFor();
        output(cli.process(List.of(), "night", "--dry-run"));
        output(cli.process(List.of(), "night"));
        said("Noor", STILL, 2);

        assertThat(Files.readAttributes(wal, BasicFileAttributes.class).fileKey())
                .isEqualTo(file);
        assertThat(home.sessions().db().run("PRAGMA integrity_check")).isEqualTo("ok");
        assertThat(home.sessions().db().run("SELECT count(*) FROM messages")).isEqualTo("2");
    }

    @ParameterizedTest
    @CsvSource({"UTF-8,true", "UTF-16LE,true", "UTF-16BE,true", "UTF-8,false"})
    void filesGiveTheSameResultHoweverTheyAreSaved(String charset, boolean mark) throws IOException {
        Map<String, String> files = Map.of(
                "dreaming.json",
                "// mine\n{\"Fact_Source\": \"JSONL\", \"fact_store_path\": \"facts.jsonl\",\n\"trusted_chat_ids\": ["
                        + SampleSessions.GROUP + ",],}",
                "config.yaml",
                "# mine\nmemory:\n  memory_char_limit: \"3000\"  # raised in spring\n",
                ".env",
                "\nexport DREAM_MIN_SCORE='0.5' # mine\n",
                "memories/MEMORY.md",
                "§\nZoë runs a café 📌\n§  \n\nIlya plays chess\n".replace("📌", "[pinned]"),
                "facts.jsonl",
                "{\"ID\": 1, \"content\": \"" + STUDIO
                        + "\", \"trust\": NaN, \"created_at\": \"01.11.2026\"}\n\n{\"id\": 2}\n"
                        + "{\"id\": 3, \"content\": \"Zoë runs a café\", \"trust\": \"n/a\", \"created_at\": 1793500000000},"
                                .replace("},", "}"));
        for (Map.Entry<String, String> file : files.entrySet()) {
            Files.createDirectories(root.resolve("memories"));
            Files.write(
                    root.resolve(file.getKey()),
                    ((mark ? "\uFEFF" : "") + file.getValue().replace("\n", "\r\n")).getBytes(charset));
        }
        said("Noor", "hello", -70);
        said("Noor", STILL, 1, 2);

        JsonNode report = night(3);

        assertThat(Cli.ids(report, "promotions")).containsExactly(1L);
        assertThat(report.path("new_facts")).isEmpty();
        assertThat(report.at("/gates/min_score").asDouble()).isEqualTo(0.5);
        assertThat(report.at("/memory_usage/memories~1MEMORY.md"))
                .hasToString("{\"chars\":43,\"limit\":3000,\"percent\":1}");
        assertThat(report.path("md_decays").findValuesAsText("entry")).containsExactly("Ilya plays chess");
    }

    @Test
    void hugeBrokenAndFarOffRowsCostOnlyThemselvesOnASmallHeap() throws Exception {
        fact(STUDIO);
        fact("x ".repeat(20_000));
        said("Noor", STILL, 1, 2);
        for (String row : List.of(
                "hex(zeroblob(25000000)), 1793700000",
                "CAST(x'4920fffe20c3' AS TEXT), 1793700000",
                "'early', -1e18",
                "'late', 1e300",
                "char(0) || 'json:[\"\\ud800 lone\"]', 1793700000",
                "'no time', 'soon'")) {
            home.sessions()
                    .db()
                    .run("INSERT INTO messages (session_id, role, content, timestamp) VALUES ('group', 'user', " + row
                            + ")");
        }

        String report = output(cli.process(
                List.of("-Xmx256m"), "night", "--json", "--now", Cli.night(3).toString()));

        assertThat(Cli.ids(Settings.json(report).orElseThrow(), "promotions")).containsExactly(1L);
        assertThat(scratch.resolve("stderr"))
                .content(UTF_8)
                .contains("Message 3 is over the limit", "Fact 2 is empty or over");
        assertThat(cli.json("audit").path("ok").asBoolean()).isTrue();
    }

    @Test
    void aChatStoresFactsAreConfirmedOnlyByItsOwnChat() throws IOException {
        Files.createDirectory(root.resolve("holographic-chats"));
        try (HermesHome other = new HermesHome(scratch.resolve("other"))) {
            other.store().add(STUDIO, Cli.day(0));
            other.store().add("Ilya plays chess", Cli.day(0));
            other.store()
                    .db()
                    .run(
                            "VACUUM INTO ?",
                            root.resolve("holographic-chats/telegram--5.db").toString());
        }
        home.configure("\"chat_stores\": {\"read\": true, \"promote_from\": [\"telegram:-5\", \"telegram:-6\"]}");
        fact(STUDIO);
        said("Ilya", "I play chess", 1, 2);
        IntStream.of(1, 2)
                .forEach(day -> home.sessions()
                        .row(
                                home.sessions().session("own", "telegram", "-5"),
                                "user",
                                "[Noor] " + STILL,
                                Cli.day(day)));

        JsonNode report = night(3);

        assertThat(report.path("promotions").findValuesAsText("fact_id")).containsExactly("telegram--5#1");
        assertThat(report.at("/chat_stores/missing/0").asText()).isEqualTo("telegram--6");
        assertThat(report.path("confirm")).isEmpty();
    }

    @Test
    void anExportedTableAndAnExtraSourceAreReviewed() {
        home.store().db().run("CREATE TABLE notes AS SELECT 7 AS n, ? AS body, '2026-11-01' AS created_at", STUDIO);
        home.write("extra.jsonl", "{\"id\": \"a\", \"content\": \"Ilya plays chess\", \"created_at\": \"2026-11-01\"}");
        home.configure(
                "\"fact_source\": \"sqlite\", \"fact_store_path\": \"memory_store.db\", \"fact_table\": \"notes\", \"fact_columns\": {\"id\": \"n\", \"content\": \"body\"},"
                        + "\"extra_fact_sources\": [{\"label\": \"old\", \"fact_source\": \"jsonl\", \"fact_store_path\": \"extra.jsonl\"}]");
        said("Noor", STILL, 1, 2);

        JsonNode report = night(3);

        assertThat(Cli.ids(report, "promotions")).containsExactly(7L);
        assertThat(report.at("/new_facts/0/fact_id").asText()).isEqualTo("old#a");
        assertThat(report.at("/stats/duplicate_pairs_skipped").asText()).isEqualTo("not_holographic");
    }

    @Test
    void taskOutcomesAreCountedWithoutTheirText() {
        SampleDb db = home.store().db();
        db.run(
                "CREATE TABLE memory_attempts AS SELECT 'a' AS attempt_id, ? AS created_at, 'recall' AS kind, 'ok' AS trace_status, '[]' AS stages, '[]' AS emitted",
                Cli.day(0).getEpochSecond());
        db.run(
                "CREATE TABLE memory_outcomes AS SELECT 'e' AS event_id, 'a' AS attempt_id, 1 AS created_at, NULL AS supersedes, ? AS payload",
                "{\"outcome\":\"dead_end\",\"reason\":\"irrelevant\",\"task\":\"private\"}");
        home.configure("\"task_outcomes\": true");

        assertThat(night(1).at("/task_outcomes/groups/0/outcomes/dead_end").asInt())
                .isEqualTo(1);
        assertThat(cli.json("night", "--memory-explain", "a").toString())
                .contains("dead_end")
                .doesNotContain("private");
    }
}
