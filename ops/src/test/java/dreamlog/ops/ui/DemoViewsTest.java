package dreamlog.ops.ui;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.Section;
import dreamlog.ops.Cli;
import dreamlog.projections.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** On the demo home, every view says what its command prints. A view may add keys, and may change none. */
class DemoViewsTest {
    private static Cli cli;
    private static RunningPage page;
    private static Path root;
    private static int last;

    @BeforeAll
    static void playTheDemo(@TempDir Path scratch) {
        root = scratch.resolve("demo");
        cli = new Cli(root).at(Cli.day(40));
        last = cli.json("demo", root.toString()).path("night").asInt();
        page = new RunningPage(cli);
    }

    @AfterAll
    static void stopServing() {
        page.close();
    }

    @Test
    void memoryIsTheFilesAndTheProposals() throws IOException {
        JsonNode memory = page.get("memory").json();

        assertThat(memory.path("files")).hasSize(2);
        for (JsonNode file : memory.path("files")) {
            assertThat(file.path("entries")
                            .valueStream()
                            .map(entry -> entry.path("text").asText())
                            .collect(Collectors.joining("\n§\n")))
                    .isEqualTo(Files.readString(root.resolve(file.path("file").asText()))
                            .strip());
        }
        says(
                Stream.of("open", "no_room", "under_way", "settled")
                        .flatMap(group -> memory.at("/" + group + "/items").valueStream()),
                cli.json("proposals").valueStream().filter(proposal -> proposal.has("target")),
                "proposal",
                "kind",
                "status",
                "fact_id",
                "content",
                "old",
                "target",
                "days",
                "private",
                "since");
    }

    @Test
    void questionsAreTheOpenProposalsAndTheContradictedFacts() {
        JsonNode questions = page.get("questions").json();

        says(
                Stream.of("open", "changes")
                        .flatMap(group -> questions.at("/" + group + "/items").valueStream()),
                cli.json("proposals")
                        .valueStream()
                        .filter(proposal -> proposal.path("status").asText().equals("open")),
                "proposal",
                "status");
        says(
                Stream.concat(
                        questions.at("/contradicted/items").valueStream(),
                        questions.path("changes").findValues("doubt").stream()),
                cli.json("facts")
                        .valueStream()
                        .filter(fact -> fact.path("contradicted").asBoolean()),
                "fact_id",
                "content",
                "in_memory");
    }

    @Test
    void factsAndTheirSearchAreThoseOfFacts() {
        for (String words : List.of("", "cats", "noor stud", "пьет")) {
            says(
                    page.get("facts", "query", words, "filter", "all", "page", 0)
                            .json()
                            .path("facts")
                            .valueStream()
                            .filter(fact -> !fact.path("content").asText().startsWith("[hidden")),
                    cli.json("facts", words).valueStream(),
                    "fact_id",
                    "content",
                    "private");
        }
    }

    @Test
    void eachFactIsItsWhy() {
        List<String> refs = cli.json("facts").findValuesAsText("fact_id");
        assertThat(refs).isNotEmpty();
        for (String ref : refs) {
            ObjectNode why = (ObjectNode) cli.json("why", ref);
            ObjectNode shown = (ObjectNode)
                    page.get("fact", "fact", ref, "night", last).json().path("why");
            shown.path("evidence")
                    .forEach(mention -> ((ObjectNode) mention).remove(List.of("at", "misread", "pieces")));
            shown.set(
                    "near_misses",
                    page.get("near-misses", "fact", ref, "night", last).json());

            assertThat(shown.<JsonNode>without("timezone")).isEqualTo(why.without(List.of("sentence", "quotes")));
        }
    }

    @Test
    void eachNightIsItsReplayAndTheListIsThatOfNights() {
        says(
                page.get("nights").json().valueStream(),
                cli.json("nights").valueStream(),
                "night",
                "date",
                "facts",
                "promotions",
                "alerts",
                "wakes");
        for (int night = 1; night <= last; night++) {
            JsonNode shown = page.get("night", "night", night).json();
            JsonNode report = cli.json("replay", Integer.toString(night));

            assertThat(shown.path("report")).isEqualTo(report);
            for (Section section : Section.values()) {
                assertThat(Cli.ids(shown.path("sections"), section.key()))
                        .as("%s of night %s", section, night)
                        .isEqualTo(Cli.ids(report, section.key()));
            }
        }
        assertThat(page.get("audit", "night", last).json()).isEqualTo(cli.json("audit", "last"));
    }

    @Test
    void compareIsDiff() {
        JsonNode shadow = page.get("comparison", "from", 1, "to", last).json();
        JsonNode diff = cli.json("diff", "1..last");
        String[] ofAChange = {"section", "fact_id", "before", "after", "content", "counts_before", "counts_after"};

        says(shadow.path("changes").valueStream(), all(diff, "changes"), ofAChange);
        says(
                shadow.path("vetoes").valueStream(),
                all(diff, "vetoed_pairs").distinct(),
                "fact_id",
                "message_id",
                "day",
                "verdict");
        assertThat(cli.run("diff", "1..last").out())
                .contains(shadow.path("advice").asText());
        says(
                page.get("comparison", "from", 1, "to", last, "min_score", 0.8)
                        .json()
                        .path("changes")
                        .valueStream(),
                all(cli.json("diff", "1..last", "--set", "gates.min_score=0.8"), "changes"),
                ofAChange);
        assertThat(page.get("reader-comparison", "night", last).json()).isEqualTo(cli.json("diff", "--reader"));
    }

    @Test
    void labelIsTheJudgesExportAndScore() throws IOException {
        JsonNode sample = page.get("sample").json();
        Path exported = root.resolveSibling("sample.jsonl");
        cli.json("judge", "export", exported.toString());

        says(
                sample.path("pairs").valueStream(),
                Files.readAllLines(exported).stream()
                        .map(line -> Settings.json(line).orElseThrow()),
                "id",
                "fact",
                "message");
        assertThat(((ObjectNode) sample.path("score")).<JsonNode>without("covered"))
                .isEqualTo(cli.json("judge", "score"));
    }

    private static Stream<JsonNode> all(JsonNode nights, String key) {
        return nights.valueStream().flatMap(night -> night.path(key).valueStream());
    }

    private static void says(Stream<JsonNode> shown, Stream<JsonNode> printed, String... keys) {
        assertThat(only(shown, keys)).isNotEmpty().containsExactlyInAnyOrderElementsOf(only(printed, keys));
    }

    private static List<JsonNode> only(Stream<JsonNode> items, String... keys) {
        return items.<JsonNode>map(item -> item.<ObjectNode>deepCopy().retain(keys))
                .toList();
    }
}
