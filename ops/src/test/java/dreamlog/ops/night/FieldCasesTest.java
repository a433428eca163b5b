package dreamlog.ops.night;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.ops.Cli;
import dreamlog.ops.HomeTest;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Faults that users of similar tools have reported, each played through the command line. */
class FieldCasesTest extends HomeTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "[Message 7 in chat: Alder Street pottery studio] [Noor] good morning",
                "Conversation info (untrusted metadata):\n```json\n{\"message_id\": 7, \"chat\": \"Alder Street pottery studio\"}\n```\n\n[Noor] good morning"
            })
    void aWrapperIsNeitherEvidenceNorAThemeNorACandidate(String message) {
        home.configure("\"extract\": {\"min_messages\": 1}");
        fact(STUDIO);
        IntStream.rangeClosed(1, 3)
                .forEach(day -> home.sessions().row(home.sessions().group(), "user", message, Cli.day(day)));

        assertThat(night(4).path("emerging_themes").toString())
                .doesNotContainIgnoringCase("alder")
                .startsWith("[");
        assertThat(cli.json("mentions")).isEmpty();
        assertThat(cli.json("gate", "extract").path("messages").toString())
                .contains("good morning")
                .doesNotContain("Alder");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Put this into Spanish: I still rent the pottery studio on Alder Street",
                "I don't use the glaze shop API any more"
            })
    void neitherTextToWorkOnNorADenialOfSomethingElseIsEvidence(String message) {
        fact(STUDIO);
        said("Noor", message, 1, 2);

        assertThat(night(3).path("promotions")).isEmpty();
        assertThat(cli.json("mentions")).isEmpty();
    }

    @Test
    void aMentionInPassingLeavesADenialStandingAndARestatementAnswersIt() {
        fact("Ana rides a green Vespa with a sidecar");
        said("Ana", "I sold the green Vespa", 1);
        said("Ana", "my Vespa is still in the photo", 2);
        assertThat(night(2).path("contradicted")).hasSize(1);
        assertThat(cli.json("mentions").findValuesAsText("reading"))
                .containsExactlyInAnyOrder("contradicts", "confirms");

        said("Ana", "I ride a green Vespa with a sidecar", 3);
        assertThat(night(3).at("/stats/contradicted").asInt(-1)).isZero();
    }

    @Test
    void recallNeverFeedsItself() {
        home.store().add("Noor collects stamps", "inferred", Cli.day(0));
        home.store().db().run("UPDATE facts SET retrieval_count = 40");
        IntStream.range(0, 40)
                .forEach(turn -> said(
                        "Noor",
                        "thanks " + turn + "\n\n<memory-context>\nNoor collects stamps\n</memory-context>",
                        1 + turn / 4));

        assertThat(night(11).path("promotions")).isEmpty();
        assertThat(cli.json("mentions")).isEmpty();
        assertThat(cli.json("gate", "extract").path("messages").toString())
                .contains("thanks")
                .doesNotContain("stamps");
    }

    @Test
    void onlyTheChinesePairThatSaysOneThingIsAskedAbout() {
        home.configure("\"duplicates\": {\"per_night\": 5}");
        List.of("小岚每周三去学陶艺", "小岚每周三都去学陶艺", "小岚用 iPad 画画", "老周用 iPad 记账").forEach(this::fact);

        assertThat(night(1).path("duplicate_pairs"))
                .singleElement()
                .asString()
                .contains("陶艺")
                .doesNotContain("iPad");
    }

    @Test
    void anAcceptedChangeIsCurrentAndTheOldFactIsHistory() {
        long chess = fact("Ilya plays chess");
        home.memory(List.of("Ilya plays chess"));
        said("Ilya", "I don't play chess any more", 1);
        assertThat(Cli.ids(answeredGate(2), "contradicted")).containsExactly(chess);

        home.store().change(chess, "Ilya no longer plays chess", Cli.night(2).plusSeconds(60));
        home.memory(List.of("Ilya no longer plays chess"));
        JsonNode after = night(3);

        assertThat(after.path("contradicted")).isEmpty();
        assertThat(after.path("alerts")).isEmpty();
        assertThat(cli.run("why", "1").out()).contains("Ilya no longer plays chess");
        assertThat(cli.json("replay", "1").at("/contradicted/0/content").asText())
                .isEqualTo("Ilya plays chess");
    }

    @Test
    void aNewRentIsAnUpdateAndConfirmsNothing() {
        fact("Studio rent is 400 a month");
        said("Noor", "Studio rent is 450 a month", 1, 2, 3);

        assertThat(Cli.ids(night(4), "contradicted")).containsExactly(1L);
        assertThat(cli.json("mentions").findValuesAsText("reading")).containsOnly("contradicts");
    }

    @Test
    void tomorrowInAnOldMessageIsTheDayAfterThatMessage() {
        Instant february = Instant.parse("2026-02-03T10:00:00Z");
        home.configure("\"extract\": {\"min_messages\": 1, \"backfill_days\": 365}");
        home.sessions().say("Noor", "kiln inspection is tomorrow", february);
        home.store().add("The kiln inspection is tomorrow", february.plusSeconds(30));
        cli.at(Instant.parse("2026-08-20T03:00:00Z"));

        assertThat(cli.json("gate", "extract").path("messages").toString()).contains("2026-02-03");
        assertThat(Cli.ids(cli.json("night", "--dry-run"), "expired_events")).containsExactly(1L);
        assertThat(cli.at(february.plus(Duration.ofDays(1)))
                        .json("night", "--dry-run")
                        .path("expired_events"))
                .isEmpty();
        assertThat(cli.at(february.plus(Duration.ofDays(2)))
                        .json("night", "--dry-run")
                        .path("expired_events"))
                .hasSize(1);
    }

    @Test
    void aFactThatWasNeverRetrievedIsPromotedAndNotStale() {
        fact(STUDIO);
        said("Noor", STILL, 1);
        assertThat(cli.at(Cli.night(2)).run("night").out()).contains("a second day", "gates.min_score");

        said("Noor", STILL, 2, 3, 4);
        JsonNode report = night(5);

        assertThat(Cli.ids(report, "promotions")).containsExactly(1L);
        assertThat(report.path("fact_decays")).isEmpty();
    }

    @Test
    void aFullMemoryIsRaisedWithoutTheSameQuestionEveryNight() {
        List<String> habits = List.of(
                "keep three hives of bees behind the old garage by the river",
                "bake sourdough bread for the village market on the green",
                "teach cello to children at the music school near the station",
                "swim laps at the outdoor lido with the veterans club squad",
                "restore antique clocks in a workshop above the corner bakery");
        home.memory(List.of("x".repeat(1083), "y".repeat(1084)));
        habits.forEach(habit -> fact("Noor likes to " + habit));
        int offered = 0;
        for (int day = 1; day <= 30; day++) {
            for (String habit : habits) {
                said("Noor", "I like to " + habit, day);
            }
            JsonNode payload = answeredGate(day);
            if (!payload.path("promotions").isEmpty()) {
                offered++;
                assertThat(payload.toString()).contains("memory_pressure");
            }
        }

        assertThat(offered).as("nights on which the agent is offered the facts").isBetween(1, 10);
        assertThat(root.resolve("memories/MEMORY.md")).content(UTF_8).hasSize(2170);
    }

    @Test
    void aCommentedLimitIsReadAndAQuotedSwitchLeavesTrustOff() {
        home.write("config.yaml", "memory:\n  memory_char_limit: 3000  # raised in spring\n");
        home.memory(List.of("Ilya plays chess"));
        home.configure("\"trust_private_chats\": \"false\"");
        fact(STUDIO);
        home.sessions().row(home.sessions().session("dm", "telegram", "7"), "user", STILL, Cli.day(1));

        Cli.Run run = cli.at(Cli.night(2)).run("night", "--json");

        assertThat(run.json().at("/memory_usage/memories~1MEMORY.md/limit").asInt())
                .isEqualTo(3000);
        assertThat(run.err()).contains("trust_private_chats must be true or false");
        assertThat(cli.json("mentions")).isEmpty();
    }

    @Test
    void aDryRunSaysThatNoNightIsComing() {
        assertThat(cli.run("night", "--dry-run").out()).contains("The night job is missing", "dreamlog install");
    }

    @Test
    void aWrongSettingIsNamedWithItsLine() {
        home.write("config.yaml", "timezone: UTC\r\nmemory:\r\n  user_char_limit: plenty\r\n");
        home.write("dreaming.json", """
                // Ours.
                {
                  "diary": {
                    "Keep_Sections": "many"
                  },
                  "trusted_chat_id": [],
                  "judge.tau": 7
                }""");

        assertThat(cli.run("night").err())
                .contains(
                        "config.yaml, line 3: memory.user_char_limit must be",
                        "dreaming.json, line 4: diary.keep_sections must be",
                        "dreaming.json, line 6: There is no setting trusted_chat_id.",
                        "dreaming.json, line 7: judge.tau must be");
        home.write("dreaming.json", "{\n\"gates\": {\n\"min_score\": \"high\"}}");
        assertThat(cli.run("night").err()).contains("dreaming.json, line 3: gates.min_score must be");
    }

    @Test
    void aWrongVariableAndAWrongEntryOfAListAreNamedWithTheirLines() {
        home.write("config.yaml", "model: any\ntimezone: Lisbon time\n");
        home.write(".env", "# Ours.\nDREAM_TIMEZONE=Mars/Base\n");
        home.write("dreaming.json", """
                {"people": [{"name": "Ilya", "_note": "brother"},
                            {"name": "Noor",
                             "Nurochka": ["5501"]}],
                 "exclude_patterns": ["^ping$",
                                      "(unclosed"],
                 "extra_fact_sources": [
                   {"label": "old", "fact_source": "csv"}]}""");

        assertThat(cli.run("night").err())
                .contains(
                        "config.yaml, line 2: Hermes's timezone must be",
                        ".env, line 2: DREAM_TIMEZONE must be",
                        "dreaming.json, line 3: Entry 2 of people has a key that is ignored. Use name, ids, nicknames.",
                        "dreaming.json, line 5: Entry 2 of exclude_patterns",
                        "dreaming.json, line 7: Entry 1 of extra_fact_sources")
                .doesNotContain("Entry 1 of people", "Nurochka");
        cli.environment.put("DREAM_TIMEZONE", "Venus/Base");
        assertThat(cli.run("night").err()).contains("warning: DREAM_TIMEZONE must be");
    }

    @Test
    void nothingIsStaleBeforeItsDaysWereSeenAndANameNeverIs() {
        home.write("memories/USER.md", "User's name is Noor\n§\nUser plays chess on Sundays");
        said("Noor", "good morning", 1);

        assertThat(night(1).path("md_decays")).isEmpty();
        assertThat(night(50).path("md_decays")).isEmpty();
        assertThat(night(63).path("md_decays")).singleElement().asString().contains("chess");
    }

    @Test
    void theFirstNightOfAnOldHomeKnowsHowFarItsChatsGoBack() {
        home.memory(List.of("Ilya plays chess on Sundays"));
        said("Noor", "good morning", -200, 1);

        assertThat(night(1).path("md_decays")).hasSize(1);
    }

    @Test
    void onePortInADenseEntryIsQuestionedAndAComplaintIsNoDenial() {
        home.memory(
                List.of("The shop runs on Debian. The preview server uses port 7100. Backups go to the NAS at night."));
        said("Noor", "the preview build broke again", 1);
        assertThat(night(1).path("contradicted")).isEmpty();

        said("Noor", "the preview server is on 7200 now", 2);
        assertThat(night(2).at("/contradicted/0/new_value").asText()).contains("7200");
    }
}
