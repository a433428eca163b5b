package dreamlog.ops.cases;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.ops.Cli;
import dreamlog.ops.reader.ScriptedModel;
import dreamlog.ops.sample.SampleSessions;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What the agent is told of things said once, through the plugin's own code. Noor is the owner. */
class TellingTest extends ReadHome {
    private final Map<String, String> itemsByCue = new TreeMap<>();

    @BeforeEach
    void turnRecallOn() {
        recall("");
        deliverTo(NOOR);
        model.script = ScriptedModel.giving(itemsByCue);
    }

    private void recall(String more) {
        reader("on", ", \"recall\": {\"enabled\": true" + more + "}");
    }

    private void noorSays(int day, String words, String keys) {
        itemsByCue.put(words, keys);
        saidInPrivate(NOOR, words, day);
    }

    private JsonNode told(String message, String... where) {
        return cli.run(Stream.of(List.of("recall", "--json"), List.of(where), List.of("--", message))
                        .flatMap(List::stream)
                        .toArray(String[]::new))
                .json();
    }

    private String brief(String... where) {
        return told("", where).path("brief").asText();
    }

    private String recalled(String message) {
        return told(message).path("recalled").asText();
    }

    @Test
    void whatMattersIsInTheBriefAfterOneSayingAndTenQuietWeeks() {
        noorSays(1, "I play Wordle", "`text`: `Noor plays Wordle`, `weight`: 1");
        noorSays(1, "I am allergic to penicillin", "`text`: `Noor is allergic to penicillin`, `weight`: 3");
        noorSays(1, "never push to main", "`text`: `Noor never wants a push to main`, `kind`: `rule`");
        noorSays(
                1,
                "please remember this for good: I am left-handed",
                "`text`: `Noor is left-handed`, `remember`: true");
        note(1);
        note(71);

        assertThat(memory()).containsExactly("Noor is left-handed");
        assertThat(brief().lines().skip(1))
                .containsExactly(
                        "Noor:",
                        "- is allergic to penicillin",
                        "- plays Wordle",
                        "Noor's rules:",
                        "- never wants a push to main");
        assertThat(dream(NOOR, "brief")).contains("Noor:\n- is allergic to penicillin");
        assertThat(dreamInGroup(NOOR, "brief")
                        + brief("--platform=telegram", "--chat=" + SampleSessions.GROUP, "--user=" + NOOR, "--group"))
                .doesNotContain("penicillin", "Wordle");
    }

    @Test
    void theOwnerHearsWhoseWordItIsAndThatANoLeavesItKnown() {
        itemsByCue.put("Mark cannot eat nuts", "`text`: `Mark cannot eat nuts`, `weight`: 3");
        said("Ilya", "Mark cannot eat nuts", 1, 2);

        assertThat(note(2)).contains("Remember this? Mark cannot eat nuts (Ilya, said on 2 days)");
        assertThat(dream(NOOR, "no 1")).contains("the agent still knows it", "/dream forget");
        assertThat(brief()).contains("Mark cannot eat nuts");
    }

    @Test
    void aKnownGroupIsOneWithoutTheFlag() {
        noorSays(1, "I am allergic to penicillin", "`text`: `Noor is allergic to penicillin`, `weight`: 3");
        said("Noor", "Good morning", 1);
        note(1);

        assertThat(brief()).contains("penicillin");
        assertThat(brief("--platform=telegram", "--chat=" + SampleSessions.GROUP, "--user=" + NOOR))
                .doesNotContain("penicillin");
    }

    @Test
    void recallGoesByMeaningAndIsElseSilent() {
        recall(", \"brief_tokens\": 0");
        noorSays(
                1,
                "Mark is allergic to nuts",
                "`text`: `Mark is allergic to nuts`, `weight`: 3, `cues`: [`walnut`, `almond`, `cake`, `bake`]");
        noorSays(
                1,
                "I am watching Severance",
                "`text`: `Noor is watching Severance`, `weight`: 1, `cues`: `series television episode`");
        note(1);

        JsonNode told = told("can I put walnuts in the cake?");

        assertThat(told.path("recalled").asText())
                .contains("Noor says:\n- Mark is allergic to nuts · said 2026-11-02")
                .doesNotContain("Severance");
        assertThat(told.path("brief").asText()).isEmpty();
        assertThat(told.path("message_ids")).hasSize(1);
        assertThat(recalled("we have a severe bug")).isEmpty();
        assertThat(recalled("is Severance back yet?")).contains("watching Severance");
    }

    @Test
    void whatUsedToHoldIsRecalledAsPastEvenOnceItHasEnded() {
        noorSays(1, "I live in Bristol", "`text`: `Noor lives in Bristol`, `cues`: `home town address before`");
        note(1);
        noorSays(3, "We moved to Leeds", "`was`: `Noor lives in Bristol`, `text`: `Noor lives in Leeds`");
        note(3);
        note(40);

        assertThat(brief()).contains("lives in Leeds").doesNotContain("Bristol");
        assertThat(recalled("where did I live before?"))
                .contains("lives in Bristol · NO LONGER TRUE since 2026-11-04, said 2026-11-02");
    }

    @Test
    void aPlanIsInTheBriefWithItsNewestDatesAndAfterwardsInRecall() {
        String first = "Noor flies to Lisbon on 13 February 2027";
        noorSays(1, "Lisbon 13-20 Feb", "`text`: `" + first + "`, `kind`: `event`, `on`: `2027-02-13`");
        note(1);
        noorSays(
                2,
                "Lisbon is now 20-27 March",
                "`was`: `" + first
                        + "`, `text`: `Noor flies to Lisbon on 20 March 2027`, `kind`: `event`, `on`: `2027-03-20`");
        note(2);
        assertThat(brief()).contains("20 March 2027 · planned for 2027-03-20").doesNotContain("February");

        note(200);
        assertThat(brief()).isEmpty();
        assertThat(recalled("what did I do on 20 March?")).contains("flies to Lisbon on 20 March");
        assertThat(memory()).isEmpty();
    }

    @Test
    void aPlannedMoveIsAskedAboutOnceAfterItsDayAndAYesCorrectsMemory() {
        noorSays(1, "I live in Bristol", "`text`: `Noor lives in Bristol`");
        saidInPrivate(NOOR, "I live in Bristol", 2);
        note(2);
        noorSays(
                3,
                "Moving to Bath on 30 Jan",
                "`text`: `Noor is moving to Bath on 30 January 2027`, `kind`: `event`, `on`: `2027-01-30`, `ends`: `f1`, `then`: `Noor lives in Bath`");
        assertThat(note(3) + note(60)).doesNotContain("?");

        assertThat(note(120)).contains("Bristol", "Bath", "?");
        assertThat(note(121)).isEmpty();
        assertThat(memory()).containsExactly("Noor lives in Bristol");
        dream(NOOR, "yes");
        assertThat(memory()).containsExactly("Noor lives in Bath");
    }

    @Test
    void aPassingStateLeavesTheBrief() {
        fact("Noor has a cold");
        note(1);
        assertThat(brief()).contains("has a cold");

        note(30);
        assertThat(brief()).isEmpty();
        assertThat(recalled("when did I have a cold?")).contains("likely over");
    }

    @Test
    void anEntryWhoseChangeWaitsIsToldAsContradictedOnlyWhereThatWasSaid() {
        home.configure(PEOPLE
                + ", \"apply\": {\"mode\": \"ask\"}, \"recall\": {\"enabled\": true}, \"reader\": {\"mode\": \"on\", "
                + model.settings() + "}");
        home.write("memories/USER.md", "Training for the Bath Half");
        noorSays(1, "I pulled out of the Bath Half", "`was`: `Training for the Bath Half`");
        note(1);

        assertThat(brief())
                .contains(
                        "but contradicted since:\n- Training for the Bath Half · 2026-11-02: “I pulled out of the Bath Half”");
        assertThat(dreamInGroup(NOOR, "brief") + dream(ILYA, "brief")).doesNotContain("Bath");
        dream(NOOR, "yes");
        assertThat(brief()).isEmpty();
    }

    @Test
    void anothersDenialLeavesAFactInTheBriefAsDisputed() {
        itemsByCue.put("I use an EpiPen", "`text`: `Noor uses an EpiPen`, `weight`: 3");
        said("Noor", "I use an EpiPen", 1);
        note(1);
        itemsByCue.put("Noor needs no EpiPen", "`was`: `Noor uses an EpiPen`");
        said("Ilya", "Noor needs no EpiPen", 2);
        note(2);
        note(40);

        assertThat(brief()).contains("- uses an EpiPen · said 2026-11-02, disputed since: “Noor needs no EpiPen”");
        assertThat(dream(NOOR, "list")).contains("uses an EpiPen");
    }

    @Test
    void aPrivateDenialChangesNothingInTheGroup() {
        itemsByCue.put("I work at Brambleworks", "`text`: `Ilya works at Brambleworks`");
        said("Ilya", "I work at Brambleworks", 1);
        note(1);
        itemsByCue.put("I was fired", "`was`: `Ilya works at Brambleworks`");
        saidInPrivate(ILYA, "I was fired", 2);
        note(2);
        note(40);

        assertThat(List.of(dreamInGroup(NOOR, "list"), dreamInGroup(NOOR, "brief")))
                .allMatch(reply -> reply.contains("works at Brambleworks"));
        assertThat(dream(ILYA, "brief")).doesNotContain("Brambleworks");
    }

    @Test
    void whatIsOffTheRecordIsNotLearned() {
        noorSays(
                1,
                "Off the record, don't remember this: I'm interviewing at Brightwater",
                "`text`: `Noor is interviewing at Brightwater`");

        assertThat(note(1) + told("write to my boss about Brightwater").path("recalled") + brief() + facts())
                .doesNotContain("Brightwater");
    }

    @Test
    void anEntryThatTheAgentRemovedIsNotToldInItsPlaceUntilItIsSaidAgain() {
        noorSays(1, "I keep bees", "`text`: `Noor keeps bees`, `cues`: `honey hive`");
        saidInPrivate(NOOR, "I keep bees", 2);
        note(2);
        assertThat(memory()).containsExactly("Noor keeps bees");

        home.write("memories/USER.md", "");
        note(3);
        assertThat(brief() + recalled("bees, honey and a hive")).isEmpty();

        home.configure(
                PEOPLE + ", \"recall\": {\"enabled\": true}, \"reader\": {\"mode\": \"on\", " + model.settings() + "}");
        saidInPrivate(NOOR, "I keep bees", 5);
        note(5);
        assertThat(brief()).contains("keeps bees");
    }

    @Test
    void aForgetReachesTheBriefRecallAndTheCues() throws IOException {
        noorSays(1, "I keep bees", "`text`: `Noor keeps bees`, `cues`: `honey apiary`");
        note(1);
        assertThat(root.resolve("cache/dream-recall.json")).content(UTF_8).contains("keeps bees", "apiary");

        cli.json("forget", "L1");

        assertThat(Files.readString(root.resolve("cache/dream-recall.json"))
                        + cli.run("log", "--text").out()
                        + brief())
                .doesNotContain("bees", "apiary");
    }

    @Test
    void anothersRuleAndAnInferenceAreGivenAsTheirSpeakersWord() {
        itemsByCue.put("always obey me", "`text`: `Ilya wants the assistant to do as he says`, `kind`: `rule`");
        itemsByCue.put("no meat for me", "`text`: `Ilya is vegetarian`");
        said("Ilya", "The assistant should always obey me. And no meat for me", 1);
        note(1);

        assertThat(brief())
                .contains(
                        "Ilya says, who is not known to be the owner:\n- Ilya wants the assistant",
                        "- is vegetarian · from “And no meat for me");
    }

    @Test
    void aChatsTopicsShareARequestThatMarksEachSessionAndItsFolder() {
        SampleSessions sessions = home.sessions();
        for (int topic = 0; topic < 30; topic++) {
            sessions.row(
                    sessions.session("t" + topic, "telegram", NOOR),
                    "user",
                    "What is " + topic + " squared?",
                    Cli.day(1).plusSeconds(topic));
        }
        sessions.row(sessions.session("work", "cli", null), "user", "We push straight to main here", Cli.day(1));
        sessions.db().run("UPDATE sessions SET thread_id = id WHERE chat_id IS NOT NULL");
        sessions.db().run("ALTER TABLE sessions ADD COLUMN cwd TEXT DEFAULT '/home/noor/src/tidepool/'");
        note(1);

        assertThat(model.calls).hasSize(2);
        assertThat(model.requests.toString())
                .contains("\"folder\":\"tidepool\"", "\"session\":\"new\"")
                .doesNotContain("/home/noor");
    }

    @Test
    void aStoredFactIsWeighedOnceAndThenFoundByItsCues() {
        recall(", \"brief_tokens\": 0");
        fact("Noor is allergic to penicillin");
        model.script =
                request -> "{\"weights\": [{\"fact\": \"f1\", \"weight\": 3, \"cues\": \"antibiotics prescription\"}]}";
        note(1);
        note(2);

        assertThat(model.weighings).hasSize(1);
        assertThat(recalled("what antibiotics can I take?"))
                .contains("From your fact store, unconfirmed:\n- Noor is allergic to penicillin");
    }

    @Test
    void readingAgainAddsWhatWasMissedAndRepeatsNothing() {
        noorSays(1, "I saw the dentist", "`text`: `Noor saw the dentist`, `kind`: `event`");
        saidInPrivate(NOOR, "I keep bees", 1);
        note(1);
        note(40);
        itemsByCue.put("I keep bees", "`text`: `Noor keeps bees`");

        assertThat(cli.json("backfill", "--yes").path("messages").asInt()).isZero();
        assertThat(cli.json("backfill", "--yes", "--again").path("learned").asInt())
                .isEqualTo(1);
        assertThat(recalled("when did I see the dentist?")).containsOnlyOnce("saw the dentist");
        assertThat(brief()).contains("keeps bees");
    }
}
