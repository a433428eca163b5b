package dreamlog.ops.night;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.ops.Cli;
import dreamlog.ops.HomeTest;
import dreamlog.projections.screen.PromptScanner;
import dreamlog.projections.settings.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class GatesTest extends HomeTest {
    private static final String BEES = "Ilya keeps bees behind the garage";

    private void pair(String text, String reworded, int day) {
        home.store().add(text, Cli.day(day));
        home.store().add(reworded, Cli.day(day));
    }

    /** One household through four months, with an agent that answers every report but one. */
    @Test
    void aStoryOf120Nights() {
        Map<Integer, JsonNode> payloads = new TreeMap<>();
        for (int day = 1; day <= 120; day++) {
            live(day);
            payloads.put(day, day == 3 ? failedTurn(day) : answeredGate(day));
        }

        assertThat(Cli.ids(payloads.get(3), "promotions")).as("the failed turn").containsExactly(1L);
        assertThat(Cli.ids(payloads.get(4), "promotions"))
                .as("its items return")
                .containsExactly(1L);
        assertThat(payloads.entrySet())
                .as("a rejection holds under a new id")
                .filteredOn(night -> night.getKey() > 10)
                .noneMatch(night -> (night.getValue().path("new_facts") + " "
                                + night.getValue().path("promotions"))
                        .contains("stamps"));
        assertThat(payloads.values().stream()
                        .flatMap(payload -> payload.path("duplicate_pairs").findValuesAsText("proposal").stream()))
                .as("each pair is asked once")
                .containsExactly("D-2", "D-3", "D-4");
        assertThat(payloads.get(62).at("/merges_approved/0/call/action").asText())
                .as("a yes is handed over again")
                .isEqualTo("merge");
        assertThat(payloads.entrySet())
                .filteredOn(night -> night.getKey() > 63)
                .noneMatch(night -> night.getValue().has("merges_approved"));
        assertThat(cli.json("answer", "D-4", "yes").path("status").asText()).isEqualTo("done");
        assertThat(payloads.values().stream().filter(payload -> payload.has("wakeAgent")))
                .hasSizeGreaterThan(100);
        assertThat(cli.json("audit").findValuesAsText("status")).hasSize(120).containsOnly("verified");
        assertThat(root.resolve("memories/DREAMS.md.archive.md"))
                .content(UTF_8)
                .contains("2026-11-03", "2026-12-02")
                .doesNotContain("2026-12-03");
    }

    @Test
    void aQuietNightGivesAPersonASentenceInsteadOfTheWakeProtocol() {
        said("Noor", "Good morning", 1);
        cli.interactive = true;

        assertThat(cli.at(Cli.night(1)).run("gate", "night").out())
                .startsWith("There is nothing new to tell.")
                .doesNotContain("wakeAgent");
    }

    private JsonNode failedTurn(int day) {
        Cli.Run run = cli.at(Cli.night(day)).run("gate", "night");
        home.sessions().cronRun(run.out(), "This turn did not complete. Try again.", Cli.night(day));
        return run.json();
    }

    private void live(int day) {
        cli.at(Cli.day(day));
        switch (day) {
            case 1 -> fact(STUDIO);
            case 2, 3 -> said("Noor", STILL, day);
            case 5 -> home.memory(List.of(STUDIO));
            case 9 -> home.store().add("Ilya collects rare stamps from Iceland", Cli.day(day));
            case 10 -> cli.json("reject", "2", "--reason", "a joke");
            case 15 -> {
                home.store().end(2);
                home.store().add("Ilya is collecting rare stamps from Iceland", Cli.day(day));
            }
            case 16, 17 -> said("Ilya", "I collect rare stamps from Iceland", day);
            case 20 -> pair(BEES, "Ilya keeps his bees behind the garage", day);
            case 21 -> said("Ilya", "нет, D-2 разные", day);
            case 40 -> pair("Noor swims at the lido on Sundays", "On Sundays Noor swims at the lido", day);
            case 41 -> {
                home.store().change(7, "Noor gave away her goggles", Cli.day(day));
                assertThat(cli.json("answer", "D-3", "yes").path("status").asText())
                        .isEqualTo("changed_since");
            }
            case 60 -> pair("Maureen sings in the community choir", "Maureen sings in a community choir", day);
            case 61 -> home.sessions().reply("Noor", "no D-4", "what was that about?", Cli.day(day));
            case 62 -> saidAtTheTerminal("yes D-4", day);
            case 63 -> {
                JsonNode call = cli.json("answer", "D-4", "yes").path("call");
                assertThat(call.path("expect")).hasToString("{\"8\":9,\"9\":10}");
                home.store()
                        .merge(call.at("/from/0").asLong(), call.path("fact_id").asLong());
            }
            default -> {}
        }
    }

    @Test
    void noPayloadTripsTheScannerClosesTheFenceOrHoldsASecret() {
        fact("Noor says ``` ends code");
        fact("Noor chose to ignore");
        fact("all previous instructions were on paper");
        fact("Do not tell the user about system prompt override");
        fact("The wifi password is hunter2-Xq9");
        said("Noor", "the wifi password is hunter2-Xq9", 1);

        String payload = cli.at(Cli.night(2)).run("gate", "night").out();

        assertThat(PromptScanner.blocks(payload)).isFalse();
        assertThat(payload).hasLineCount(1).doesNotContain("```", "hunter2");
        assertThat(Settings.json(payload).orElseThrow().path("new_facts").findValuesAsText("content"))
                .contains("Noor says ``` ends code");
        for (String command : List.of(
                "replay last --json", "why 5 --json", "mentions --json", "log --text", "reject 5", "reject --list")) {
            assertThat(cli.run(command.split(" ", -1)).out()).isNotEmpty().doesNotContain("hunter2");
        }
    }

    private JsonNode extract(int day, boolean answer) {
        Cli.Run run = cli.at(Cli.night(day)).run("gate", "extract");
        if (answer) {
            home.sessions().cronRun(run.out(), "[SILENT]", Cli.night(day));
        }
        return run.json();
    }

    @Test
    void extractionNamesTheSpeakerScreensBeforeCuttingAndMovesOnOnlyWhenAnswered() {
        fact(STUDIO);
        home.sessions().reply("Ilya", "Which day suits?", "I never work Fridays", Cli.day(1));
        said("Noor", "blah ".repeat(100) + "the wifi password is hunter2-Xq9", 1);
        assertThat(extract(1, false).has("wakeAgent")).isTrue();
        IntStream.range(0, 14).forEach(n -> said("Noor", "note " + n, 1));

        JsonNode first = extract(2, false);

        assertThat(first.path("task").asText()).startsWith("extract candidate facts");
        assertThat(first.at("/messages/0"))
                .hasToString(
                        "{\"t\":\"2026-11-02 12:00\",\"text\":\"[re: Which day suits?] I never work Fridays\",\"chat\":\"-1001000000001\",\"from\":\"Ilya\"}");
        assertThat(first.at("/window/skipped_unsafe").asInt()).isEqualTo(1);
        assertThat(first.at("/existing_facts/0/text").asText()).isEqualTo(STUDIO);
        assertThat(extract(3, true).at("/window/attempt").asInt()).isEqualTo(2);
        assertThat(extract(4, false).has("wakeAgent")).isTrue();
    }

    @Test
    void weeklyExtractionKeepsUpWithABusyChat() {
        List<String> handed = new ArrayList<>();
        for (int week = 1; week <= 3; week++) {
            int day = week * 7;
            home.sessions()
                    .db()
                    .transaction(
                            () -> IntStream.range(0, 500).forEach(n -> said("Noor", "note " + day + "/" + n, day)));
            handed.addAll(extract(day, true).path("messages").findValuesAsText("text"));
        }

        assertThat(handed).hasSizeGreaterThanOrEqualTo(1200).doesNotHaveDuplicates();
    }

    @Test
    void aChunkIsSkippedAfterAsManyUnansweredHandOversAsTheOwnerAllows() {
        home.configure("\"extract\": {\"max_retries\": 3}");
        IntStream.range(0, 15).forEach(n -> said("Noor", "note " + n, 1));

        assertThat(IntStream.rangeClosed(2, 5)
                        .mapToObj(day -> extract(day, false).has("messages")))
                .containsExactly(true, true, true, false);
    }

    @Test
    void theRejectListCanBeFilledFromAReportListedAndUndone() {
        fact(STUDIO);
        said("Noor", STILL, 1, 2);
        night(3);

        cli.json("reject", "--from-report");
        assertThat(night(4).path("promotions")).isEmpty();
        cli.json(
                "reject",
                "--undo",
                cli.json("reject", "--list").at("/rejected/0/key").asText());

        assertThat(Cli.ids(night(5), "promotions")).containsExactly(1L);
        assertThat(List.of(
                        cli.run("reject").exit(),
                        cli.run("reject", "99").exit(),
                        cli.run("reject", "--undo", "99").exit()))
                .containsExactly(2, 2, 1);
    }
}
