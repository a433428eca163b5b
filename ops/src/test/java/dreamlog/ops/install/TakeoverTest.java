package dreamlog.ops.install;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.ops.Cli;
import dreamlog.ops.sample.HermesHome;
import dreamlog.projections.rendering.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A home as hermes-dreaming left it. The keys are that program's own, written out rather than computed. */
class TakeoverTest {
    private static final String BEES = "Tomas  keeps bees behind the Garage.";
    private static final String HIVES = "Tomas keeps bees behind the garage in two hives.";
    private static final String BREAD = "Пётр печёт хлеб";
    private static final String BREAD_KEY = "71be4721772cebcd";
    private static final String PAIR_KEY = "1dcd7acadb00cc0d0d22";
    private static final String DIARY =
            "## Dream 2026-10-20\n14 days · 5 facts\n\n**Kept:**\n- (0.612, mentions 4/3d) Choir meets on Fridays [#57]\n";
    private static final String OPEN = """
            {"next_proposal": 8, "proposals": {"D-7": {"pair_key": "%s", "created": "2026-10-25T03:00:00+00:00", "status": "open", "store": "memory_store.db",
              "keep": {"fact_id": 2, "version_id": 2, "content": "%s"},
              "copy": {"fact_id": "1", "version_id": 1, "content": "%s", "covered": 1.0, "extra_words": []},
              "keywords_after": ["apiary"], "last_published": "2026-10-25T03:00:00+00:00"}}}""".formatted(PAIR_KEY, HIVES, BEES);

    HermesHome home;
    Cli cli;

    @BeforeEach
    void storeThreeFacts(@TempDir Path root) {
        home = new HermesHome(root);
        cli = new Cli(root);
        home.store().add(BEES, Cli.day(-20));
        home.store().add(HIVES, Cli.day(-20));
        home.store().add(BREAD, Cli.day(-2));
    }

    @AfterEach
    void close() {
        home.close();
    }

    private void rejectBread() {
        home.write(
                "cache/dream-rejected.json",
                "\uFEFF{\"3\": {\"fact_id\": 3, \"content\": \"%s\", \"fingerprint\": \"%s\", \"reason\": \"a joke\", \"at\": \"2026-11-01T09:00:00\"}}"
                        .formatted(BREAD, BREAD_KEY));
    }

    private Path file(String path) {
        return home.root().resolve(path);
    }

    @Test
    void withoutOldStateTheFactIsShownAndThePairIsAsked() {
        JsonNode report = cli.json("night");

        assertThat(Cli.ids(report, "new_facts")).containsExactly(3L);
        assertThat(report.at("/duplicate_pairs/0/proposal").asText()).isEqualTo("D-1");
    }

    @Test
    void aRejectedFactAndADeclinedPairStaySilentAndTheDiaryIsKept() throws IOException {
        rejectBread();
        home.write("cache/dream-seen.json", """
                {"dup_not": {"%s": {"at": "2026-08-01T03:00:00+00:00", "proposal": "D-4", "fact_ids": [91, 92]}}, "_proposals": {"next": 12}}""".formatted(PAIR_KEY));
        home.write("memories/DREAMS.md", DIARY);
        home.store().add("Ilya plays chess at the library club", Cli.day(-20));
        home.store().add("Ilya plays chess at the library club downtown", Cli.day(-20));

        JsonNode report = cli.json("night");

        assertThat(Cli.ids(report, "new_facts")).isEmpty();
        assertThat(report.at("/stats/duplicate_pairs_suppressed").asInt()).isOne();
        assertThat(report.path("duplicate_pairs"))
                .singleElement()
                .satisfies(pair -> assertThat(pair.toString()).contains("\"D-12\"", "chess"));
        assertThat(Files.readString(file("memories/DREAMS.md")))
                .startsWith(DIARY)
                .contains("## Dream 2026-11-02");
        assertThat(cli.json("answer", "D-4", "undo").path("status").asText()).isEqualTo("open");
        assertThat(cli.run("audit").exit()).isZero();
    }

    @Test
    void anOpenNumberCanBeAnsweredBeforeAnyNight() {
        home.write("cache/dream-proposals.json", OPEN);

        assertThat(Json.line(cli.json("answer", "D-7", "yes").path("call")))
                .isEqualTo(
                        "{\"tool\":\"fact_store\",\"action\":\"merge\",\"fact_id\":2,\"from\":[1],\"expect\":{\"2\":2,\"1\":1},\"keywords\":[\"apiary\"]}");
        assertThat(cli.json("night").at("/merges_approved/0/proposal").asText()).isEqualTo("D-7");
        assertThat(file("cache/dream-proposals.json")).content().contains(PAIR_KEY, "\"next_proposal\": 8");
    }

    @Test
    void aProposalWhoseFactChangedIsNotMerged() {
        home.write("cache/dream-proposals.json", OPEN);
        home.store().change(2, "Tomas sold his hives.", Cli.day(-1));

        assertThat(cli.run("answer", "D-7", "yes", "--json").out())
                .contains("changed_since")
                .doesNotContain("\"merge\"");
    }

    @Test
    void anUnreadableStoreLeavesTheProposalsForTheNextRun() throws IOException {
        home.write("cache/dream-proposals.json", OPEN);
        home.write("cache/dream-seen.json", "{\"_proposals\": {\"next\": 8}}");
        String config = Files.readString(file("config.yaml"));
        home.write("config.yaml", "memory: [");
        cli.run("night");
        assertThat(file("cache/dream-proposals.json")).hasContent(OPEN);

        home.write("config.yaml", config);
        assertThat(cli.json("answer", "D-7", "no").path("status").asText()).isEqualTo("declined");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theLastCooldownsCountOnlyIfTheAgentAnswered(boolean answered) {
        String stamp = Json.stamp(Cli.night(-1));
        home.memory(List.of(BREAD + " по субботам", HIVES));
        // An entry can be stale only in a home that has chatted for long enough.
        home.sessions().say("Tomas", "Good morning", Cli.day(-200));
        home.write("cache/dream-asked.json", "{\"8e8c57b4157daaa7\": \"2026-11-01\"}");
        home.write("cache/dream-seen.json", """
                {"duplicate_pairs": {"%s": {"at": "%s", "proposal": "D-7"}},
                 "_pending": {"generated_at": "%s", "seen": {"duplicate_pairs": ["%s"]}, "asked": ["8e8c57b4157daaa7"]}}""".formatted(PAIR_KEY, stamp, stamp, PAIR_KEY));
        home.write("cache/dream-proposals.json", OPEN);
        if (answered) {
            home.sessions().cronRun("{\"generated_at\":\"" + stamp + "\"}", "D-7: are these the same?", Cli.night(-1));
        }

        JsonNode report = cli.json("night");

        assertThat(report.path("md_decays").toString().contains("hives")).isEqualTo(!answered);
        assertThat(report.at("/duplicate_pairs/0/proposal").asText()).isEqualTo(answered ? "" : "D-7");
    }

    @Test
    void aShownFactRests() {
        home.write(
                "cache/dream-seen.json",
                "{\"new_facts\": {\"%s\": {\"at\": \"2026-11-01T03:00:00+00:00\", \"fact_id\": 3}}}"
                        .formatted(BREAD_KEY));

        assertThat(cli.json("night").at("/stats/new_facts_suppressed").asInt()).isOne();
    }

    @Test
    void extractionGoesOnFromTheOldCursor() {
        home.configure("\"extract\": {\"min_messages\": 1}");
        long handled = home.sessions().say("Noor", "I rent a pottery studio", Cli.day(-3));
        home.sessions().say("Noor", "I never work on Fridays", Cli.day(-2));
        home.write(
                "cache/dream-extract-state.json",
                "{\"since_ts\": %d.0, \"since_id\": %d}".formatted(Cli.day(-3).getEpochSecond(), handled));

        assertThat(cli.run("gate", "extract").out()).contains("Fridays").doesNotContain("pottery");
    }

    @Test
    void onlyWholeAndFreshVerdictsAreImported() {
        String verdict =
                "{\"fact_ref\": \"%d\", \"provider\": \"jev\", \"label\": \"%s\", \"confidence\": 0.8, \"at\": \"%s\", \"probs\": {\"confirms\": 0.1, \"contradicts\": 0, \"unrelated\": 0.9}}";
        home.write(
                "cache/dream-judge.json",
                "{\"entries\": {\"a:a\": " + verdict.formatted(1, "unrelated", Cli.day(-3)) + ", \"b:b\": "
                        + verdict.formatted(2, "confirms", Cli.day(-3)) + ", \"c:c\": "
                        + verdict.formatted(3, "unrelated", Cli.day(-100)) + "}}");

        cli.json("night");

        assertThat(cli.run("log", "--json").lines())
                .filteredOn(event -> event.path("type").asText().equals("VerdictsImported"))
                .singleElement()
                .satisfies(event -> assertThat(event.findValuesAsText("ref")).containsExactly("1"));
    }

    @Test
    void whatWasForgottenThereStaysOut() {
        rejectBread();
        home.sessions().say("Anna", BREAD, Cli.day(-9));
        home.write(
                "cache/dream-forget-sweep.json",
                "{\"swept\": {\"77\": {\"at\": \"2026-10-28T03:00:00+00:00\", \"fingerprints\": [\"%s\"]}}}"
                        .formatted(BREAD_KEY));

        assertThat(cli.run("night", "--json").out() + cli.run("log", "--text").out())
                .contains("hives")
                .doesNotContain("хлеб");
    }

    @Test
    void aForgetCleansTheOldFiles() {
        rejectBread();
        home.write(
                "cache/dream-seen.json",
                "{\"new_facts\": {\"%s\": {\"fact_id\": null}, \"8e8c57b4157daaa7\": {\"fact_id\": 2}}}"
                        .formatted(BREAD_KEY));
        home.write(
                "cache/dream-judge-journal.jsonl",
                "{\"fact_refs\": [\"1\"], \"words\": \"%s\"}\n{\"fact_refs\": [\"2\"], \"words\": \"bees\"}\n"
                        .formatted(BREAD));
        home.write("cache/dream-seen.json.corrupt-20261001T030000Z", BREAD);

        cli.json("forget", "3", "--yes");

        assertThat(file("cache/dream-rejected.json")).hasContent("{}");
        assertThat(file("cache/dream-seen.json"))
                .content()
                .contains("8e8c57b4157daaa7")
                .doesNotContain(BREAD_KEY);
        assertThat(file("cache/dream-judge-journal.jsonl")).hasContent("{\"fact_refs\": [\"2\"], \"words\": \"bees\"}");
        assertThat(file("cache/dream-seen.json.corrupt-20261001T030000Z")).doesNotExist();
    }

    @Test
    void aDamagedFileIsImportedOnceItIsMendedAndThenNeverAgain() {
        home.write("cache/dream-rejected.json", "{\"3\": {\"content\": \"" + BREAD);
        assertThat(cli.run("night").err())
                .contains("not taken over yet", "dream-rejected.json")
                .doesNotContain("хлеб");

        rejectBread();
        assertThat(cli.json("reject", "--undo", "3").path("lifted")).hasSize(1);
        assertThat(cli.json("reject", "--list").path("rejected")).isEmpty();
    }

    @Test
    void damagedProposalsAreKeptAsideAndTheirNumbersNotReused() {
        home.write("cache/dream-proposals.json", OPEN.substring(0, 60));

        assertThat(cli.json("night").at("/duplicate_pairs/0/proposal").asText()).isEqualTo("D-8");
        assertThat(file("cache/dream-proposals.json.corrupt-20261102T030000Z")).hasContent(OPEN.substring(0, 60));
    }
}
