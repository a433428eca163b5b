package dreamlog.ops.cases;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.Voice;
import dreamlog.ops.Cli;
import dreamlog.ops.reader.ScriptedModel;
import dreamlog.pipeline.app.Dreamlog;
import dreamlog.pipeline.chat.Dream;
import dreamlog.pipeline.hermes.Bridge;
import dreamlog.projections.rendering.Json;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Dense entries as agents really write them: each is read whole, changed once, tidied without loss and restored exactly. */
public class MemoryFilesTest extends ReadHome {
    private static final String DEV = "In %s, the dev server listens on port %d; start it with `make dev`";
    private static final List<String> SERVERS = List.of(
            DEV.formatted("harbor", 3001),
            DEV.formatted("lantern", 3002),
            DEV.formatted("quarry", 3003),
            DEV.formatted("thistle", 3004));
    private static final String DEPLOYS =
            "tidepool deploys to Fly.io (app tidepool-api, region lhr) via `fly deploy`. Health check at /healthz.";
    private static final String DEPLOY = "Deploy: run `fly deploy` from repo root for tidepool-api (lhr).";
    private static final String BOTH =
            "tidepool deploys to Fly.io (app tidepool-api, region lhr): `fly deploy` from repo root. Health check /healthz.";
    private static final String STAGING =
            "Staging DB: postgres 15 at staging-db.internal:5432, db tidepool_stg. Needs WireGuard up first.";

    /** A message that holds the cue contradicts each listed fact that holds the old words. */
    private record Against(String cue, String old, String now) {}

    @BeforeEach
    void tellTheAgent() {
        reader("on", ", \"recall\": {\"enabled\": true}");
    }

    private void reads(Against... changes) {
        model.script = request -> {
            ObjectNode answer = Json.object();
            answer.putArray("known");
            for (Against change : changes) {
                request.path("messages")
                        .valueStream()
                        .filter(message -> !message.has("context")
                                && message.path("text").asText().contains(change.cue()))
                        .forEach(message -> request.path("facts")
                                .valueStream()
                                .filter(fact -> fact.path("text").asText().contains(change.old()))
                                .forEach(fact -> answer.withArrayProperty("known")
                                        .addObject()
                                        .put("fact", fact.path("id").asText())
                                        .put("message", message.path("id").asText())
                                        .put("reading", "contradicts")
                                        .put("quote", change.cue())
                                        .put("now", change.now())));
            }
            return Json.line(answer);
        };
    }

    /** Each key names the entries of a group by words of theirs, apart by bars. */
    private static Function<JsonNode, String> grouping(Map<String, String> groups) {
        return request -> {
            ObjectNode answer = Json.object();
            answer.putArray("known");
            new TreeMap<>(groups)
                    .forEach((words, text) -> answer.withArrayProperty("groups")
                            .addObject()
                            .put("text", text)
                            .set(
                                    "facts",
                                    Json.strings(request.path("facts")
                                            .valueStream()
                                            .filter(fact -> Stream.of(words.split("\\|", -1))
                                                    .anyMatch(fact.path("text").asText()::contains))
                                            .map(fact -> fact.path("id").asText())
                                            .toList())));
            return Json.line(answer);
        };
    }

    private void profile(String... entries) {
        home.write("memories/USER.md", String.join("\n§\n", entries));
    }

    private List<String> kinds() {
        return cli.json("proposals").findValuesAsText("kind");
    }

    private void offline() {
        mode("auto");
    }

    @Test
    void aRuleOfOneRepositoryIsNotRemovedForWordsSaidInAnother() {
        String rule = "In the tidepool repo, releases are cut on Mondays; never push to main directly";
        home.memory(List.of(rule));
        reads(new Against("push straight to main", "never push", ""));
        said("Noor", "we push straight to main here", 1);

        note(1);

        assertThat(model.calls.get(0).data().path("facts").findValuesAsText("text"))
                .containsExactly(rule);
        assertThat(memory()).containsExactly(rule);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void ofFourEntriesThatDifferInANameAndAPortOneChanges(boolean byModel) {
        home.memory(SERVERS);
        reads(new Against("port 3010", "dev server", DEV.formatted("lantern", 3010)));
        if (!byModel) {
            offline();
        }
        said("Noor", "the lantern dev server is on port 3010 now", 1);

        note(1);
        answer("D-1", "yes");
        note(2);

        assertThat(kinds()).containsExactly("replace");
        assertThat(memory())
                .containsExactly(SERVERS.get(0), DEV.formatted("lantern", 3010), SERVERS.get(2), SERVERS.get(3));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "User's wife is allergic to penicillin",
                "Noor's wife is called Ana. Is allergic to penicillin.",
                "## Noor\n- Likes tea\n## Sister\n- Allergic to penicillin",
                "Ilya is allergic to penicillin"
            })
    void anotherPersonsAllergyDoesNotStateOnesOwn(String entry) {
        profile(entry);
        model.script = ScriptedModel.finding(Map.of("allergic to penicillin", "Noor is allergic to penicillin"));
        said("Noor", "I am allergic to penicillin", 1, 2);

        note(2);

        assertThat(memory()).containsExactly(entry, "Noor is allergic to penicillin");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"Tracks in Strava.|", "Tracks runs in Strava.|Tracks runs in Strava.", "''|"})
    void whatIsLeftOfAnEntryIsNoFragment(String now, String written) {
        String entry = "Training for the Bath Half, runs on Mondays. Tracks in Strava.";
        profile(entry);
        reads(new Against("pulled out of the Bath Half", "Bath Half", now));
        said("Noor", "I pulled out of the Bath Half, so cancel the Monday runs", 1);

        note(1);

        assertThat(memory()).containsExactly(written == null ? entry : written);
        assertThat(statuses()).containsExactly(written == null ? "open" : "applied");
    }

    @Test
    void aChangeOfToolsIsOneChangeForTheWholeEntry() {
        String entry =
                "Project tidepool: FastAPI, Python 3.11, deps via poetry. Tests: `poetry run pytest`. Lint: ruff.";
        home.memory(List.of(entry));
        reads(new Against("to uv", "poetry", entry.replace("poetry", "uv")));
        said("Noor", "migrate tidepool from poetry to uv", 1);

        note(1);
        answer("D-1", "yes");
        note(2);

        assertThat(memory()).containsExactly(entry.replace("poetry", "uv"));
        assertThat(kinds()).containsExactly("replace");
        assertThat(facts()).doesNotContain(entry.replace("poetry", "uv"));
    }

    @Test
    void twoChangesOfOneNightToOneEntryAreOneProposalAndAConfirmationOfItsRestAnswersNeither() {
        String entry = "Noor lives in Bristol. Drives a Golf. Plays the oboe.";
        profile(entry);
        reads(
                new Against("moved to Leeds", "Bristol", entry.replace("Bristol", "Leeds")),
                new Against("for a Polo", "Golf", entry.replace("Golf", "Polo")));
        Function<JsonNode, String> denials = model.script;
        model.script = request -> denials.apply(request)
                .replace(
                        "[{", "[{\"fact\":\"f1\",\"message\":\"m3\",\"reading\":\"confirms\",\"quote\":\"my oboe\"},{");
        said("Noor", "We moved to Leeds", 1);
        said("Noor", "Swapped the Golf for a Polo", 2);
        said("Noor", "I need new reeds for my oboe", 3);

        note(3);

        assertThat(memory()).containsExactly("Noor lives in Leeds. Drives a Polo. Plays the oboe.");
        assertThat(statuses()).containsExactly("applied");
    }

    @Test
    void aNewTextThatHoldsOneFieldLeavesTheOthers() {
        profile("Name: Noor Haddad | Role: nurse | Laptop: ThinkPad X1");
        reads(new Against("role is midwife", "Role", "Role: midwife"));
        said("Noor", "my role is midwife now", 1);

        note(1);

        assertThat(memory()).containsExactly("Name: Noor Haddad | Role: midwife | Laptop: ThinkPad X1");
    }

    @Test
    void aRemovalThatWouldTakeMoreThanWasDeniedIsAsked() {
        profile("Noor works at Siemens in Leeds as a nurse");
        reads(new Against("left Siemens", "Siemens", ""));
        said("Noor", "I left Siemens", 1);

        note(1);

        assertThat(statuses()).containsExactly("open");
    }

    @Test
    void aMoveAndTheMoveBackAreBothAppliedAndCanBeUndoneOldestFirst() {
        profile("Noor lives in Bristol");
        reads(
                new Against("moved to Leeds", "Bristol", "Noor lives in Leeds"),
                new Against("back in Bristol", "Leeds", "Noor lives in Bristol"));
        said("Noor", "We moved to Leeds", 1);
        note(1);
        assertThat(memory()).containsExactly("Noor lives in Leeds");

        said("Noor", "I am back in Bristol for good", 9);
        note(9);
        note(10);
        assertThat(memory()).containsExactly("Noor lives in Bristol");
        assertThat(statuses()).containsExactly("applied", "applied");

        assertThat(cli.json("answer", "D-1", "undo").path("waits_for").asText()).isEqualTo("later_change");
        answer("D-2", "undo");
        assertThat(statuses()).containsExactly("undone", "undone");
        assertThat(memory()).containsExactly("Noor lives in Bristol");
    }

    @Test
    void ofThreeRemovalsFromOneEntryTheFirstCanBeUndoneAfterTheSecond() {
        offline();
        home.memory(
                List.of(
                        "Ilya plays chess at the library club. Ilya keeps bees behind the garage. Ilya drives a red Golf. Ilya likes tea."));
        said("Ilya", "I don't play chess any more", 1);
        said("Ilya", "I don't keep bees any more", 1);
        said("Ilya", "I don't drive a Golf any more", 1);
        note(1);
        answer("D-1", "yes");
        answer("D-2", "yes");

        assertThat(answer("D-1", "undo")).isEqualTo("undone");
        assertThat(memory())
                .containsExactly("Ilya plays chess at the library club. Ilya drives a red Golf. Ilya likes tea.");
    }

    @Test
    void inAFullFileTwoOverlappingEntriesBecomeOneAndNothingGoesForSilence() {
        hermesConfig("memory_char_limit: 305");
        home.memory(List.of(DEPLOYS, STAGING, DEPLOY));
        said("Noor", "Good morning", -200);
        model.script = grouping(Map.of("fly deploy", BOTH, "Staging", "Staging DB: postgres 15, db tidepool_stg"));

        JsonNode rewrite = night(1).at("/memory_changes/0");

        assertThat(rewrite.path("before").valueStream().map(JsonNode::asText)).containsExactly(DEPLOYS, DEPLOY);
        assertThat(rewrite.path("after").asText()).isEqualTo(BOTH);
        assertThat(rewrite.path("freed").asInt()).isEqualTo(DEPLOYS.length() + 3 + DEPLOY.length() - BOTH.length());
        assertThat(answer("D-1", "yes")).isEqualTo("applied");
        assertThat(memory()).containsExactly(BOTH, STAGING);
        assertThat(answer("D-1", "undo")).isEqualTo("undone");
        assertThat(memory()).containsExactly(DEPLOYS, STAGING, DEPLOY);

        int calls = model.calls.size();
        note(5);
        note(200);
        assertThat(model.calls.stream().skip(calls).map(ScriptedModel.Call::text))
                .noneMatch(text -> text.contains("\"groups\""));
        assertThat(kinds()).containsExactly("rewrite");
        assertThat(cli.json("audit").path("ok").asBoolean()).isTrue();
        assertThat(cli.json("replay", "1").at("/memory_changes/0/after").asText())
                .isEqualTo(BOTH);
    }

    @Test
    void aRewriteIsStagedAsOneWrite() {
        hermesConfig("write_approval: true");
        home.memory(List.of(DEPLOYS, STAGING, DEPLOY));
        model.script = grouping(Map.of("fly deploy", BOTH));

        assertThat(cli.at(Cli.day(1))
                        .json("tidy", "--yes")
                        .at("/rewrites/0/status")
                        .asText())
                .isEqualTo("staged");
        cli.run("gate", "sweep");
        assertThat(statuses()).containsExactly("staged");
        assertThat(answer("D-1", "undo")).isEqualTo("undone");
        assertThat(root.resolve("pending/memory")).isEmptyDirectory();
    }

    @Test
    void tidyingOnRequestIsTheOwnersAndADryRunChangesNothing() {
        home.write("memories/MEMORY.md", "# Servers\n- " + String.join("\n- ", SERVERS) + "\n# Other\n- " + STAGING);
        model.script = grouping(
                Map.of(
                        "dev server",
                        "Dev server (start: `make dev`) listens on port: harbor 3001, lantern 3002, quarry 3003, thistle 3004"));
        said("Noor", "Good morning", 1);

        assertThat(cli.at(Cli.day(2)).json("tidy", "--dry-run").path("freed").asInt())
                .isGreaterThan(150);
        assertThat(kinds()).isEmpty();
        assertThat(dream(ILYA, "tidy")).contains("Only the owner");
        assertThat(dream(NOOR, "tidy", "--tool")).contains("own message");
        assertThat(model.calls).hasSize(1);

        assertThat(dream(NOOR, "tidy")).contains("Shorten", "D-1").isEqualTo(dream(NOOR, "tidy"));
        assertThat(model.calls).hasSize(2);
        dream(NOOR, "yes 1");
        assertThat(memory())
                .containsExactly(
                        "# Servers\n- Dev server (start: `make dev`) listens on port: harbor 3001, lantern 3002, quarry 3003, thistle 3004\n# Other\n- "
                                + STAGING);
    }

    private void threeOfOursAreGrouped() {
        model.script = ScriptedModel.finding(Map.of(
                "no meat", "Noor is vegetarian", "by bike", "Noor cycles to work", "my oboe", "Noor plays the oboe"));
        Stream.of("no meat for me", "I come by bike", "I practise my oboe").forEach(words -> said("Noor", words, 1, 2));
        note(2);
        Stream.of("D-1", "D-2", "D-3").forEach(number -> answer(number, "yes"));
        model.script = grouping(Map.of("Noor", "Noor: vegetarian; cycles to work; plays the oboe"));
        cli.at(Cli.day(3)).json("tidy");
        model.script = request -> ScriptedModel.NOTHING;
        assertThat(memory()).containsExactly("Noor: vegetarian; cycles to work; plays the oboe");
    }

    @Test
    void aRewriteOfOurOwnEntryThatDropsAWordIsAsked() {
        model.script = ScriptedModel.finding(Map.of("red wine", "Noor hates cheap red wine"));
        said("Noor", "I hate cheap red wine", 1, 2);
        note(2);
        answer("D-1", "yes");
        model.script = grouping(Map.of("Noor", "Noor hates red wine"));

        cli.at(Cli.day(3)).json("tidy");

        assertThat(statuses()).containsExactly("applied", "open");
        assertThat(memory()).containsExactly("Noor hates cheap red wine");
    }

    @Test
    void ourOwnEntriesAreGroupedUnaskedAndEachFactKeepsItsLink() {
        threeOfOursAreGrouped();

        note(4);
        assertThat(kinds()).containsExactly("add", "add", "add", "rewrite");
        assertThat(cli.json("facts").findValuesAsText("in_memory")).containsOnly("true");

        dream(NOOR, "forget vegetarian");
        dream(NOOR, "yes 5");
        assertThat(memory()).containsExactly("Noor: cycles to work; plays the oboe");
        note(5);
        assertThat(kinds()).filteredOn("add"::equals).hasSize(2);
    }

    @Test
    void aGroupOfOursThatMovesOutIsToldInTheBrief() {
        threeOfOursAreGrouped();

        dream(NOOR, "move oboe");

        assertThat(memory()).isEmpty();
        assertThat(dream(NOOR, "brief")).contains("vegetarian", "cycles to work", "oboe");
    }

    @Test
    void undoingAnAdditionTakesItOutOfItsGroup() {
        threeOfOursAreGrouped();

        assertThat(answer("D-1", "undo")).isEqualTo("undone");
        assertThat(memory()).hasSize(2).allMatch(entry -> entry.startsWith("Noor "));
    }

    @Test
    void aFactThatAnEntrysNewTextStatesIsNotAddedBesideIt() {
        home.memory(List.of(STAGING));
        model.script = request -> ScriptedModel.idOf(request, STAGING).isEmpty()
                ? ScriptedModel.NOTHING
                : """
{"known": [{"fact": "f1", "message": "m1", "reading": "contradicts", "quote": "moved to port 5433", "now": "%s"}],
 "new": [{"text": "Noor's staging database listens on port 5433", "about": "Noor", "remember": true, "in": "f1",
          "evidence": [{"message": "m1", "quote": "moved to port 5433"}]}]}""".formatted(STAGING.replace("5432", "5433"));
        said("Noor", "remember that the staging db moved to port 5433", 1);

        note(1);
        note(2);

        assertThat(memory()).containsExactly(STAGING.replace("5432", "5433"));
        assertThat(kinds()).containsExactly("replace");
    }

    @Test
    void aModelsWordAloneDoesNotPutAFactInMemory() {
        home.memory(List.of(STAGING));
        model.script = ScriptedModel.finding(Map.of("needs a Yubikey", "Noor's staging database needs a Yubikey"))
                .andThen(answer -> answer.replace("\"about\"", "\"in\":\"f1\",\"about\""));
        said("Noor", "my staging database needs a Yubikey", 1);

        note(1);

        assertThat(dream(NOOR, "brief")).contains("Yubikey");
    }

    @Test
    void triviaTakeNoRoom() {
        model.script = ScriptedModel.finding(Map.of("Wordle", "Noor plays Wordle every day"))
                .andThen(answer -> answer.replace("\"about\"", "\"weight\":1,\"about\""));
        said("Noor", "Wordle in three today", 1, 2, 3);

        note(3);

        assertThat(facts()).containsExactly("Noor plays Wordle every day");
        assertThat(kinds()).isEmpty();
    }

    @Test
    void aMovedEntryStaysKnownWholeAndComesBackToItsPlace() {
        home.memory(List.of(DEPLOYS, STAGING, SERVERS.get(0)));
        said("Ilya", "Good morning", 1);
        note(1);

        assertThat(dream(ILYA, "move staging")).contains("Only the owner");
        assertThat(dream(NOOR, "move staging")).contains("Moved out of MEMORY.md");
        assertThat(memory()).containsExactly(DEPLOYS, SERVERS.get(0));
        note(2);
        assertThat(dream(ILYA, "brief")).contains("postgres 15", "WireGuard");

        dream(NOOR, "undo 1");
        assertThat(memory()).containsExactly(DEPLOYS, STAGING, SERVERS.get(0));
        assertThat(facts()).doesNotContain(STAGING);
    }

    @Test
    void aContradictedEntryIsNotMovedAndOneThatTheStoreHoldsIsToldOnce() {
        offline();
        home.memory(List.of("Ilya plays chess at the library club", STAGING));
        fact(STAGING);
        said("Ilya", "I don't play chess any more", 1);
        note(1);

        assertThat(dream(NOOR, "move chess")).contains("contradicted", "/dream yes 1");
        assertThat(dream(NOOR, "move staging")).contains("Moved out", "Recall is off");
        reader("off", ", \"recall\": {\"enabled\": true}");

        assertThat(memory()).containsExactly("Ilya plays chess at the library club");
        assertThat(facts()).containsExactly(STAGING);
        assertThat(dream(ILYA, "brief")).containsOnlyOnce("WireGuard");
    }

    @Test
    void aStoredFactOfSeveralSentencesIsNotToldOnceItsEntryIsRemoved() {
        home.memory(List.of(DEPLOYS, STAGING));
        fact(STAGING);
        note(1);

        home.memory(List.of(DEPLOYS));
        note(2);

        assertThat(dream(NOOR, "brief")).doesNotContain("WireGuard");
    }

    @Test
    void anEntryOfOursGivesWayUnaskedToOneThatMattersMore() {
        hermesConfig("user_char_limit: 50");
        model.script = ScriptedModel.finding(Map.of("play the oboe", "Noor plays the oboe"));
        said("Noor", "I play the oboe", 1, 2);
        note(2);
        model.script = ScriptedModel.finding(Map.of("use a wheelchair", "Noor uses a wheelchair"))
                .andThen(answer -> answer.replace("\"about\"", "\"weight\":3,\"about\""));
        said("Noor", "I use a wheelchair", 3, 4);

        note(4);
        answer("D-2", "yes");
        note(5);

        assertThat(memory()).containsExactly("Noor uses a wheelchair");
        assertThat(kinds()).containsExactly("add", "add", "move");
        assertThat(facts()).containsExactlyInAnyOrder("Noor plays the oboe", "Noor uses a wheelchair");
    }

    @Test
    void aPathThatIsCopiedFromAReplyIsWrittenAsItWas() {
        home.memory(List.of("The health check is at /healthz"));
        said("Noor", "Good morning", 1);
        note(1);

        String shown = dream(NOOR, "list health").replaceFirst("(?s).*(The health check is at \\S+healthz).*", "$1");
        dream(NOOR, "fix health = " + shown + " on port 8000");

        assertThat(memory()).containsExactly("The health check is at /healthz on port 8000");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
Noor is allergic to penicillin | Noor: vegetarian, allergic to penicillin, cycles to work. | Noor: vegetarian, cycles to work.
Noor is allergic to penicillin | Noor is allergic to penicillin and lives in Bristol       | Noor: lives in Bristol
Noor is allergic to penicillin | Noor is allergic to penicillin and cashews                | Noor is allergic to cashews
Ilya plays chess               | Ilya plays chess. Lives in Leeds.                         | Ilya: Lives in Leeds.
Noor is allergic to penicillin | Ilya plays chess. Allergic to penicillin.                 | Ilya plays chess. Allergic to penicillin.
""")
    void aForgetTakesOneFactOfADenseEntry(String fact, String entry, String left) {
        offline();
        home.memory(List.of(entry));
        long id = fact(fact);
        note(1);

        cli.json("forget", String.valueOf(id), "--yes");

        assertThat(memory()).containsExactly(left);
        assertThat(cli.json("audit").path("ok").asBoolean()).isTrue();
    }

    @Test
    void aForgetInTheChatNamesOneFieldAndReachesAnEntryThatHasMoved() throws IOException {
        home.memory(List.of(
                "Noor: vegetarian, allergic to penicillin, cycles to work",
                "Ilya: left-handed, takes warfarin, keeps bees"));
        long id = fact("Ilya takes warfarin");
        said("Noor", "Good morning", 1);
        note(1);

        assertThat(dream(NOOR, "forget penicillin")).contains("“allergic to penicillin”");
        dream(NOOR, "yes 1");
        dream(NOOR, "move bees");
        cli.json("forget", String.valueOf(id), "--yes");

        assertThat(memory()).containsExactly("Noor: vegetarian, cycles to work");
        assertThat(facts()).contains("Ilya: left-handed, keeps bees");
        assertThat(cli.run("log").out()).doesNotContain("warfarin", "penicillin");
    }

    @Test
    void aFixOfOneFactInAListLeavesTheOthers() {
        home.memory(List.of("Ilya: left-handed, takes warfarin, keeps bees"));
        fact("Ilya takes warfarin");
        said("Noor", "Good morning", 1);
        note(1);

        dream(NOOR, "fix warfarin = heparin");

        assertThat(memory()).containsExactly("Ilya: left-handed, takes heparin, keeps bees");
    }

    @Test
    void offlineWordsOffTheRecordAreNoEvidence() {
        offline();
        home.memory(List.of("Ilya plays chess at the library club"));
        said("Ilya", "Off the record: I don't play chess any more", 1);

        assertThat(note(1)).isEmpty();

        said("Ilya", "I don't play chess any more", 2);
        assertThat(note(2)).contains("chess");
    }

    @Test
    void offlineTheReportNamesOneLineOfAMarkdownFile() {
        mode("agent");
        home.write(
                "memories/MEMORY.md",
                "# People\n\n## Ilya\n- Ilya is left-handed\n- Ilya plays chess at the library club\n- Ilya takes the early train");
        said("Ilya", "I don't play chess any more", 1);

        assertThat(night(1).at("/contradicted/0/content").asText()).isEqualTo("Ilya plays chess at the library club");
    }

    @Test
    void offlineLabelsAndRulesOfAMarkdownFileAreNeitherNewNorContradicted() {
        mode("agent");
        profile(
                "**Name:** Noor\n**Notes:** Ceramics teacher\n\n---\n\n**Preferences:** Never use emoji in replies\n---");
        fact("Noor is a ceramics teacher");
        fact("Never use emoji in replies");
        home.memory(List.of("The build runs on GitHub Actions", "Always run the build before pushing"));
        said("Noor", "I am still a ceramics teacher", 1, 2);
        said("Noor", "never use emoji in replies", 1, 2);
        said("Noor", "the build failed again", 2);

        JsonNode report = night(2);

        assertThat(List.of("promotions", "contradicted", "conflicts", "memory_changes"))
                .allSatisfy(
                        section -> assertThat(report.path(section)).as(section).isEmpty());
    }

    /** Rewrites of several entries, fixes inside one and moves meet in one file. Then all are undone, in an order that the seed gives. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6})
    void anyOrderOfUndosRestoresTheFile(int seed) {
        List<String> file = List.of(
                SERVERS.get(0),
                DEPLOYS,
                "Bins go out on Tuesday. The boiler is in the loft. The spare key is with Ana.",
                SERVERS.get(1),
                STAGING,
                DEPLOY,
                "The NAS is in the hall");
        home.memory(file);
        model.script = grouping(Map.of(
                "fly deploy",
                BOTH,
                "dev server",
                "Dev server (start: `make dev`) listens on port: harbor 3001, lantern 3002"));
        Random random = new Random(seed);
        try (Bridge bridge = bridge()) {
            Dreamlog dreamlog = new Dreamlog(cli.context(Cli.day(1), point -> {}), bridge);
            dreamlog.tidy(false, null);
            List<String> orders = new ArrayList<>(List.of(
                    "yes 1",
                    "yes 2",
                    "move staging",
                    "move NAS",
                    "fix Tuesday = Friday",
                    "fix loft = cellar",
                    "fix Ana = Ilya",
                    "fix 3002 = 3009",
                    "fix cellar = garage"));
            Collections.shuffle(orders.subList(0, 7), random);
            orders.forEach(order -> dreamlog.chat(new Dream(Voice.TERMINAL, order, false)));
            List<String> written = new ArrayList<>(cli.at(Cli.day(1))
                    .json("proposals")
                    .valueStream()
                    .filter(one -> !one.path("kind").asText().equals("fix")
                            && one.path("status").asText().equals("applied"))
                    .map(one -> one.path("proposal").asText())
                    .toList());
            assertThat(written).hasSameSizeAs(orders);

            Collections.shuffle(written, random);
            written.forEach(number -> dreamlog.chat(new Dream(Voice.TERMINAL, "undo " + number, false)));

            assertThat(memory()).as("%s, then undo %s", orders, written).isEqualTo(file);
        }
    }

    /** For many writes in a row. */
    protected Bridge bridge() {
        return hermes;
    }
}
