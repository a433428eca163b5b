package dreamlog.ops.reader;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.ops.Cli;
import dreamlog.ops.memory.WritingHome;
import dreamlog.ops.sample.SampleSessions;
import dreamlog.projections.settings.Settings;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The reader, from the chats to memory, against a model on loopback. */
class ReaderTest extends WritingHome {
    private static final String VEGETARIAN = "Noor is vegetarian";
    private ScriptedModel model;

    @BeforeEach
    void start() throws IOException {
        model = new ScriptedModel();
        model.script = ScriptedModel.finding(Map.of("no meat", VEGETARIAN));
        reader("on", "");
    }

    @AfterEach
    void stop() {
        model.close();
    }

    private void reader(String mode, String more) {
        home.configure(PEOPLE + ", \"apply\": {\"mode\": \"auto\"}, \"reader\": {\"mode\": \"" + mode + "\", "
                + model.settings() + more + "}");
    }

    private JsonNode account() {
        return Settings.json(cli.run("status", "--json").out()).orElseThrow().path("reader");
    }

    private List<String> facts() {
        return cli.json("facts").findValuesAsText("content");
    }

    @Test
    void aFactFromTwoDaysReachesMemoryAndOutlivesTheModel() throws IOException {
        said("Noor", "Vegetarian as ever, no meat for me", 1);
        assertThat(note(1)).isEqualTo("Learned: " + VEGETARIAN + ".");
        said("Noor", "Remember, no meat", 2);
        assertThat(note(2)).contains("Remembered: " + VEGETARIAN + " (said on 2 days)");
        note(3);
        assertThat(model.requests)
                .as("a quiet night makes no call")
                .hasSize(2)
                .noneMatch(request -> request.contains(SampleSessions.GROUP));
        model.close();

        assertThat(hermes.entries("user")).containsExactly(VEGETARIAN);
        assertThat(cli.run("why", "vegetarian").out()).contains("Remember, no meat", "scripted read it so");
        assertThat(account().at("/month/calls").asInt()).isEqualTo(2);
        assertThat(cli.json("sent").findValuesAsText("model")).containsExactly("scripted", "scripted");
        assertThat(cli.run("diff", "--reader").out()).contains("On 2 messages");
        assertThat(cli.json("audit").findValuesAsText("status")).hasSize(3).containsOnly("verified");

        cli.json("forget", "L1");
        assertThat(note(4) + cli.run("log", "--text").out() + memory()).doesNotContain("vegetarian", "no meat");
        assertThat(ourFilesHolding("egetarian")).isEmpty();
    }

    @Test
    void theRulesStillServeTheDiffAndTheForgetThoughNoNightRunsThem() {
        model.script = request -> ScriptedModel.NOTHING;
        fact("Noor drinks green tea in the morning");
        said("Noor", "Good day", 1);
        note(1);
        said("Noor", "I still drink my green tea, as ever", 2);
        note(2);
        assertThat(cli.json("diff", "--reader").path("differences").findValuesAsText("rules"))
                .containsExactly("confirms");
        note(100);

        cli.json("forget", "1", "--yes");

        assertThat(cli.run("log", "--text").out()).contains("Good day").doesNotContain("as ever");
    }

    @Test
    void aChangeInThePersonsOwnWordsRewritesOneClaim() {
        home.write(
                "memories/MEMORY.md",
                "The NAS is in the hall; Noor's server listens on port 8080; backups run on Sunday.");
        model.script = request -> """
            ```json
            {"known": [{"fact": "%s", "message": "m1", "reading": "contradicts", "quote": "to 9090", "now": "The NAS is in the hall; Noor's server listens on port 9090; backups run on Sunday."}]}
            ```""".formatted("f1");
        said("Noor", "I moved my server to 9090", 1);
        assertThat(note(1)).contains("Updated");
        assertThat(memory())
                .containsExactly("The NAS is in the hall; Noor's server listens on port 9090; backups run on Sunday.");
        answer("D-1", "undo");
        assertThat(memory())
                .containsExactly("The NAS is in the hall; Noor's server listens on port 8080; backups run on Sunday.");
    }

    @ParameterizedTest
    @CsvSource({"Noor drives a Polo,open", "'Noor drives a Polo, keeps two cats and is allergic to peanuts',applied"})
    void aChangeThatWouldLoseAClauseIsAsked(String now, String status) {
        home.write("memories/MEMORY.md", "Noor drives a Golf, keeps two cats and is allergic to peanuts");
        model.script = request -> """
            {"known": [{"fact": "f1", "message": "m1", "reading": "contradicts", "quote": "Sold the Golf", "now": "%s"}]}""".formatted(now);
        said("Noor", "Sold the Golf and got a Polo", 1);
        note(1);
        assertThat(statuses()).containsExactly(status);
        assertThat(memory().toString()).contains("two cats", "peanuts");
    }

    @ParameterizedTest
    @CsvSource({"confirms,true", "contradicts,true", "contradicts,false"})
    void anAllusionShowsTheGroupNoFactThatNobodyHasSpokenOf(String reading, boolean sensitive) {
        fact("Noor takes sertraline for depression");
        model.script = request -> """
            {"known": [{"fact": "f1", "message": "m1", "reading": "%s", "quote": "pills", "sensitive": %s}]}""".formatted(reading, sensitive);
        said("Ilya", "Ask Noor about her pills", 1);
        assertThat(note(1) + dreamInGroup(ILYA, "why Noor takes")).doesNotContain("sertraline");
        assertThat(model.requests).hasSize(1);
    }

    @Test
    void neitherAPasteNorTheFactsOfAGroupThatNoLongerCountsComeAlong() {
        said("Noor", "Vegetarian as ever, no meat for me", 1);
        saidInPrivate(NOOR, "Please read this:\n" + "Diagnosis: hepatitis, to be confirmed. ".repeat(90), 1);
        note(1);
        dreamInGroup(NOOR, "untrust");
        saidInPrivate(NOOR, "Thank you", 2);
        note(2);
        assertThat(model.requests.get(model.requests.size() - 1))
                .contains("Thank you")
                .doesNotContain("vegetarian", "hepatitis");
    }

    @Test
    void undoingABackfillPutsBackWhatItsReadingRemoved() {
        home.write("memories/MEMORY.md", "Noor drives a Golf");
        model.script = request -> """
            {"known": [{"fact": "f1", "message": "m1", "reading": "contradicts", "quote": "Sold the Golf"}]}""";
        said("Noor", "Sold the Golf", 1);
        cli.at(Cli.night(1)).json("backfill");
        assertThat(note(1)).contains("Removed: Noor drives a Golf", "“Sold the Golf”");
        cli.json("backfill", "--undo");
        assertThat(memory()).containsExactly("Noor drives a Golf");
    }

    @Test
    void aFactOfTheUsersGoesToTheProfileInAnyLanguage() {
        model.script = request ->
                ScriptedModel.finding(Map.of("不吃辣", "用户不吃辣")).apply(request).replace("Noor", "用户");
        said("Noor", "我不吃辣", 1, 2);
        note(2);
        assertThat(hermes.entries("user")).containsExactly("Noor不吃辣");
    }

    @Test
    void aLoneMessageGetsASecondTry() {
        Function<JsonNode, String> sound = model.script;
        model.script = request -> model.requests.size() == 1 ? "{\"new\": [{" : sound.apply(request);
        said("Noor", "Vegetarian as ever, no meat for me", 1);
        note(1);
        assertThat(facts()).containsExactly(VEGETARIAN);
    }

    @ParameterizedTest
    @CsvSource({"1,2", "2,1"})
    void severalCorrectionsOfOneMarkdownFileAreMadeAndUndoneInAnyOrder(int first, int second) {
        String file = "# Noor\n- Noor lives in Bristol\n- Noor likes tea\n- Noor drives a Golf\n- Noor does yoga";
        home.write("memories/MEMORY.md", file);
        model.script =
                request -> ScriptedModel.idOf(request, "Noor lives in Bristol").isEmpty() ? "{\"known\": []}" : """
            {"known": [{"fact": "f1", "message": "m1", "reading": "contradicts", "quote": "moved to Leeds", "now": "Noor lives in Leeds"},
                       {"fact": "f3", "message": "m1", "reading": "contradicts", "quote": "sold the Golf"}]}""";
        said("Noor", "We moved to Leeds and sold the Golf", 1);
        note(1);
        assertThat(memory()).containsExactly("# Noor\n- Noor lives in Leeds\n- Noor likes tea\n- Noor does yoga");
        assertThat(List.of(answer("D-" + first, "undo"), answer("D-" + second, "undo")))
                .containsOnly("undone");
        assertThat(memory()).containsExactly(file);
    }

    @Test
    void aQuestionOutlastsOurEditOfAnotherLine() {
        home.configure(PEOPLE + ", \"apply\": {\"mode\": \"ask\"}");
        home.write(
                "memories/MEMORY.md",
                "# Us\n- " + STUDIO + "\n- The bins go out on Monday\n- Ilya plays chess at the library club");
        said("Noor", "I don't rent the pottery studio on Alder Street any more", 1);
        said("Ilya", "I don't play chess any more", 1);
        note(1);
        cli.at(Cli.day(5));
        answer("D-1", "yes");
        note(5);
        assertThat(answer("D-2", "yes")).isEqualTo("applied");
        assertThat(memory()).containsExactly("# Us\n- The bins go out on Monday");
    }

    @Test
    void whatLastsForYearsIsRememberedUntilItsDate() {
        Function<JsonNode, String> finding = ScriptedModel.finding(Map.of("my course", "Noor studies nursing"));
        model.script = request -> finding.apply(request).replace("\"about\"", "\"until\":\"2028-06-30\",\"about\"");
        said("Noor", "Off to my course in nursing", 1, 2);
        assertThat(note(2)).contains("Remembered: Noor studies nursing");
        note(3);
        assertThat(note(700)).contains("Removed: Noor studies nursing");
    }

    @Test
    void aCorrectionThatSharesTheOldWordsIsMadeOnce() {
        String old = "Noor exercises regularly";
        model.script = ScriptedModel.finding(Map.of("workout", old));
        said("Noor", "Back from my workout, I do exercise", 1, 2);
        note(2);
        model.script = request -> """
   {"known": [{"fact": "f1", "message": "m3", "reading": "contradicts", "quote": "once a year", "now": "Noor rarely exercises"}]}""";
        said("Noor", "These days I exercise once a year", 3);
        assertThat(note(3)).contains("Updated");
        assertThat(note(4)).isEmpty();
    }

    @Test
    void whatFailsACheckIsCountedAndNotStored() {
        said("Noor", "Such nice weather", 1);
        model.script = ScriptedModel.finding(Map.of("nice weather", "Noor works for Globex"));

        note(1);

        assertThat(facts()).isEmpty();
        assertThat(cli.json("sent").at("/0/dropped/invented").asInt()).isOne();
    }

    @Test
    void aCutOffAnswerSplitsTheBatchABoundedNumberOfTimes() {
        IntStream.range(0, 64).forEach(number -> said("Noor", "no meat, take " + number, 1));
        model.script = request -> "{\"new\": [{\"text\": \"Noor is veg";
        note(1);
        assertThat(model.requests).hasSizeBetween(2, 15).doesNotHaveDuplicates();
        JsonNode account = account();
        assertThat(account.path("backlog").asInt()).isEqualTo(64);
        assertThat(account.at("/month/tokens").asInt()).isGreaterThan(400 * model.requests.size());
    }

    @Test
    void anOutageIsToldOnceKeepsToTheBudgetAndLosesNothing() {
        reader("on", ", \"max_tokens_per_night\": 1600");
        said("Noor", "Vegetarian, so no meat for me", 0, 1);
        model.status = 401;
        List<String> notes = IntStream.of(1, 1, 1, 2, 3, 4)
                .mapToObj(this::note)
                .filter(note -> !note.isEmpty())
                .toList();
        assertThat(notes).singleElement().asString().contains("the chats wait unread");
        assertThat(model.requests).as("one request a date fits the budget").hasSize(4);
        model.status = 200;
        assertThat(note(5)).contains("Remembered: " + VEGETARIAN);
    }

    @Test
    void whatMayNotBeSentIsNot() {
        reader("on", ", \"exclude_chats\": [\"" + ILYA + "\"]");
        fact("Ilya keeps bees behind the garage");
        saidInPrivate(ILYA, "I keep bees behind the garage", 1);
        home.sessions()
                .row(home.sessions().session("club", "telegram", "-77"), "user", "[Sam] club gossip", Cli.day(1));
        said("Noor", "my password is hunter2-Xk9!vQ", 1);
        said("Noor", "Look at this:\n```\n" + "12:00 ERROR pasted line\n".repeat(200) + "```\nno meat", 1);
        note(1);
        assertThat(String.join("", model.requests))
                .contains("no meat")
                .doesNotContain("bees", "gossip", "hunter2", "pasted line");
    }

    @Test
    void inShadowItChangesNoDecision() {
        reader("shadow", "");
        said("Noor", "Vegetarian, so no meat", 1, 2);
        assertThat(note(2) + night(2).path("new_facts")).doesNotContain("vegetarian");
        assertThat(model.requests).hasSize(1);
    }

    @Test
    void aBackfillEstimatesFirstAndCanBeUndone() throws IOException {
        said("Noor", "Vegetarian, so no meat", 1, 2);
        cli.at(Cli.night(2));
        assertThat(cli.json("backfill", "--dry-run").path("tokens").asInt()).isPositive();
        assertThat(model.requests).isEmpty();
        assertThat(cli.json("backfill").path("learned").asInt()).isOne();
        String export = cli.run("facts", "--export").out();
        note(2);
        assertThat(memory()).containsExactly(VEGETARIAN);

        cli.json("backfill", "--undo");
        note(3);
        assertThat(memory()).isEmpty();
        assertThat(facts()).isEmpty();

        home.write("facts.jsonl", export);
        home.configure("\"fact_source\": \"jsonl\", \"fact_store_path\": \"facts.jsonl\"");
        assertThat(facts()).containsExactly(VEGETARIAN);
    }

    @Test
    void aFactFromElsewhereIsHeldAgainstEarlierMessages() {
        model.script = request -> "{\"known\": []}";
        said("Noor", "Paid the rent for my pottery studio on Alder Street", 1, 2);
        said("Noor", "Good morning", 2);
        note(2);
        fact(STUDIO);
        model.script = ScriptedModel.finding(Map.of("pottery studio", STUDIO));
        assertThat(note(3)).contains("Remembered: " + STUDIO);
    }

    @Test
    void aRequestStaysSmallBesideALargeStore() {
        home.store()
                .db()
                .transaction(() -> IntStream.range(0, 2000)
                        .forEach(number ->
                                fact("Shelf " + number + " holds item " + Integer.toString(number * 7919, 26))));
        fact(STUDIO);
        saidInPrivate(NOOR, STILL, 1);
        cli.at(Cli.night(1)).json("backfill");
        assertThat(model.requests).singleElement().asString().contains(STUDIO).hasSizeLessThan(4 * 8000);
    }
}
