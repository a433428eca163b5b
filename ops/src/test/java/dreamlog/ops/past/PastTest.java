package dreamlog.ops.past;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.events.NightEvent.NightClosed;
import dreamlog.events.NightEvent.NightOpened;
import dreamlog.ops.Cli;
import dreamlog.ops.HomeTest;
import dreamlog.pipeline.app.Dreamlog;
import dreamlog.pipeline.journal.Journal;
import dreamlog.pipeline.judge.ModelJudge;
import dreamlog.projections.ledger.Night;
import dreamlog.projections.report.deciding.Decider;
import dreamlog.projections.settings.Settings;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PastTest extends HomeTest {
    private void promotedOnNightTwo() {
        fact(STUDIO);
        said("Noor", STILL, 1, 2);
        IntStream.rangeClosed(1, 6).forEach(this::answeredGate);
    }

    private static List<String> flips(JsonNode diff) {
        return diff.valueStream()
                .flatMap(night -> night.path("changes")
                        .valueStream()
                        .filter(change -> change.path("section").asText().equals("promotions"))
                        .map(change ->
                                night.path("night") + (change.path("after").asBoolean() ? "+" : "-")))
                .toList();
    }

    @Test
    void aWhatIfListsTheFlipsAndItsCooldownsFollowTheOtherHistory() throws IOException {
        promotedOnNightTwo();
        Map<String, String> before = ourFiles();

        assertThat(flips(cli.json("diff", "1..last", "--set", "gates.min_score=0.9")))
                .containsExactly("2-", "5-");
        assertThat(flips(cli.json("diff", "1..last", "--set", "gates.min_score=0.1", "--set", "gates.min_mentions=1")))
                .containsExactly("1+", "2-", "4+", "5-");
        assertThat(flips(cli.json("diff", "1..last", "--set", "timezone=Europe/Lisbon")))
                .isEmpty();
        assertThat(cli.json("replay", "2", "--set", "trusted_chat_ids=[]").path("promotions"))
                .isEmpty();
        assertThat(cli.json("diff", "2026-11-04", "--set", "judge.mode=veto").at("/0/unjudged_pairs"))
                .hasSize(2);
        assertThat(ourFiles().equals(before)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"trusted_chat_ids=-5", "windows.corroboration_days=400", "fact_source=none"})
    void aWhatIfThatNeedsTextWeNeverCopiedIsRefusedByName(String assignment) {
        home.sessions().row(home.sessions().session("other", "telegram", "-5"), "user", "hello", Cli.day(1));
        promotedOnNightTwo();

        Cli.Run run = cli.run("replay", "last", "--set", assignment);

        assertThat(run.exit()).isEqualTo(2);
        assertThat(run.err()).contains(assignment.substring(0, assignment.indexOf('=')), "never copied");
    }

    @ParameterizedTest
    @ValueSource(strings = {"shadow", "veto"})
    void theDiffIsTheSameWhicheverModeTheNightRanIn(String mode) {
        home.configure("\"judge\": {\"mode\": \"" + mode
                + "\", \"send_from\": \"trusted\", \"send_sources\": [\"telegram\"]}");
        fact(STUDIO);
        said("Noor", STILL, 1, 2);
        JsonNode report = new Dreamlog(cli.context(Cli.night(3), point -> {}))
                .night(false, () -> ModelJudge.standIn(question -> "unrelated"), (result, texts) -> result.report());

        JsonNode diff = cli.json("diff");

        assertThat(report.path("promotions")).hasSize(mode.equals("veto") ? 0 : 1);
        assertThat(diff.at("/0/vetoes").asInt()).isEqualTo(2);
        assertThat(flips(diff)).containsExactly("1-");
        assertThat(diff.at("/0/vetoed_pairs/0/message").asText()).isEqualTo(STILL);
    }

    @Test
    void whyShowsTrustOverTimeAndNearMissesAsOfAnyNight() {
        fact(STUDIO);
        said("Ilya", "Does Noor rent a pottery studio on Alder Street?", 1);
        night(1);
        home.store().confirm(1, "chat", Cli.day(2));
        night(2);

        assertThat(cli.json("why", "1", "--night", "1").path("history").findValuesAsText("kind"))
                .containsExactly("version");
        JsonNode why = cli.json("why", "1");
        assertThat(why.path("history").findValuesAsText("kind")).containsExactly("version", "confirmed", "trust");
        assertThat(why.path("near_misses")).hasSize(1);
        assertThat(why.path("missing").findValuesAsText("gate")).contains("not_confirmed");
    }

    @ParameterizedTest
    @CsvSource({"0,mismatch", "-1,older_rules"})
    void aNightThatDoesNotFollowFromItsInputIsFound(int rulesOffset, String status) {
        fact(STUDIO);
        said("Noor", STILL, 1, 2);
        night(1);
        try (Journal journal = Journal.open(cli.context(Cli.night(3), point -> {}))) {
            Night first = journal.ledger().nights().last().orElseThrow();
            journal.append(new NightOpened(
                    2,
                    Cli.night(3),
                    "UTC",
                    Decider.RULES + rulesOffset,
                    0,
                    first.opened().sources()));
            journal.append(new NightClosed(2, first.decisions()));
        }

        Cli.Run run = cli.run("audit", "--json");

        JsonNode audit = Settings.json(run.out()).orElseThrow();
        assertThat(audit.findValuesAsText("status")).containsExactly("verified", status);
        assertThat(audit.at("/results/1/differences")).isNotEmpty();
        assertThat(run.exit()).isEqualTo(rulesOffset == 0 ? 1 : 0);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"flipped byte", "dropped record", "truncated", "emptied", "no keys", "older keys", "older queue"
            })
    void damageIsFoundBeforeAnyWriteAndRepairUndoesNoForget(String damage) throws IOException {
        Path queue = root.resolve("dreamlog/queue/19700101F.cq4");
        Path keys = root.resolve("dreamlog/keys.db");
        fact(STUDIO);
        fact("Noor's cat is called Quillibet");
        said("Noor", "My cat Quillibet is asleep", 1);
        night(1);
        byte[] olderQueue = Files.readAllBytes(queue);
        byte[] olderKeys = Files.readAllBytes(keys);
        fact("Ilya keeps bees behind the garage");
        fact("Ilya keeps his bees behind the garage");
        said("Noor", STILL, 2, 3);
        assertThat(night(3).at("/duplicate_pairs/0/proposal").asText()).isEqualTo("D-1");
        cli.json("forget", "2");
        byte[] bytes = Files.readAllBytes(queue);
        String stored = new String(bytes, StandardCharsets.ISO_8859_1);
        int record = stored.indexOf("MessageReceived", stored.indexOf("NightClosed"));
        switch (damage) {
            case "flipped byte" -> bytes[record + 40] ^= 1;
            case "dropped record" -> bytes[record - 12] ^= 0x40;
            case "truncated" -> bytes = Arrays.copyOf(bytes, record);
            case "emptied" -> bytes = new byte[0];
            case "older queue" -> bytes = olderQueue;
            case "older keys" -> Files.write(keys, olderKeys);
            default -> Files.delete(keys);
        }
        Files.write(queue, bytes);

        if (!damage.equals("older keys")) {
            String report = Files.readString(root.resolve("cache/dream.json"));
            assertThat(cli.run("audit"))
                    .satisfies(
                            run -> assertThat(run.exit()).isEqualTo(1),
                            run -> assertThat(run.out()).contains("damaged"));
            assertThat(cli.at(Cli.night(4)).run("night").err()).contains("dreamlog repair");
            assertThat(root.resolve("cache/dream.json")).hasContent(report);
        }
        cli.at(Cli.night(4)).json("repair");

        JsonNode next = night(5);
        assertThat(next.at("/promotions/0/evidence/0/text").asText()).isEqualTo(STILL);
        assertThat(next.at("/promotions/0/mentions").asInt()).isEqualTo(2);
        assertThat(next.at("/duplicate_pairs/0/proposal").asText()).isEqualTo("D-1");
        assertThat(next.at("/duplicate_pairs/0/keep/content").asText()).contains("bees");
        cli.json("answer", "D-1", "no");
        fact("Ilya plays chess at the library club");
        fact("Ilya plays his chess at the library club");
        assertThat(night(6).at("/duplicate_pairs/0/proposal").asText())
                .as("D-2 was the promotion's")
                .isIn("D-3", "D-4");
        assertThat(cli.run("log", "--text").out().contains("Quillibet")).isFalse();
        assertThat(cli.json("audit").path("ok").asBoolean()).isTrue();
    }

    @Test
    void aFewLongPastesEarnACheckpoint() {
        IntStream.range(0, 16).forEach(n -> said("Ilya", n + " note".repeat(200_000), 1));

        night(2);

        assertThat(root.resolve("dreamlog/checkpoint")).exists();
    }

    @Test
    void aCheckpointChangesNothingAndMayBeDamaged() throws IOException {
        fact(STUDIO);
        home.sessions().db().transaction(() -> IntStream.range(0, 4000).forEach(n -> said("Ilya", "note " + n, 1)));
        IntStream.of(1, 100).forEach(this::answeredGate);
        said("Noor", STILL, 100, 101);
        answeredGate(101);
        Path checkpoint = root.resolve("dreamlog/checkpoint");
        assertThat(checkpoint).exists();
        List<String> commands = List.of("night --dry-run --json", "replay last --json", "why 1 --json");
        List<String> with = commands.stream()
                .map(command ->
                        cli.at(Cli.night(105)).run(command.split(" ", -1)).out())
                .toList();

        Files.writeString(
                checkpoint,
                Files.readString(checkpoint, StandardCharsets.ISO_8859_1).replace("\"said\"", "\"lost\""),
                StandardCharsets.ISO_8859_1);

        assertThat(with).allMatch(output -> output.contains(STILL));
        assertThat(commands.stream()
                        .map(command -> cli.run(command.split(" ", -1)).out()))
                .isEqualTo(with);
    }

    @Test
    void aNumberOutlivesTheLossOfItsNightAndThenOfTheKeys() throws IOException {
        Path queue = root.resolve("dreamlog/queue/19700101F.cq4");
        fact("Ilya keeps bees behind the garage");
        fact("Ilya keeps his bees behind the garage");
        answeredGate(1);
        byte[] olderQueue = Files.readAllBytes(queue);
        fact("Noor's cat is called Quillibet");
        fact("Noor's cat is named Quillibet");
        assertThat(night(2).at("/duplicate_pairs/0/proposal").asText()).isEqualTo("D-2");

        Files.write(queue, olderQueue);
        cli.json("repair");
        Files.delete(root.resolve("dreamlog/keys.db"));
        cli.json("repair");

        assertThat(night(3).at("/duplicate_pairs/0/proposal").asText()).isEqualTo("D-3");
    }

    @Test
    void aWhatIfDoesNotTakeTheEffectsOfALaterForgetForItsOwn() {
        home.memory(List.of("Quillibet comes from Brumbleton"));
        said("Ilya", "We went to Brumbleton today", 1, 2, 3);
        assertThat(night(3).path("emerging_themes")).isEmpty();

        cli.at(Cli.day(4)).json("forget", "--text", "Quillibet");

        assertThat(cli.json("replay", "1", "--set", "token_min_len.latin=4")).isEqualTo(cli.json("replay", "1"));
    }
}
