package dreamlog.ops.night;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.ops.Cli;
import dreamlog.ops.HomeTest;
import dreamlog.projections.settings.Settings;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** An item past a limit is refused by name, and the night goes on in a heap of 256 MB. */
class LimitsTest extends HomeTest {

    private JsonNode nightOnASmallHeap() throws Exception {
        return Settings.json(output(cli.process(
                        List.of("-Xmx256m"),
                        "night",
                        "--json",
                        "--now",
                        Cli.night(3).toString())))
                .orElseThrow();
    }

    @Test
    void hugeLabelsEntriesRowsAliasesAndPatternsCostOnlyThemselves() throws Exception {
        String huge = "kiln, ".repeat(50_000_000 / 6);
        fact(STUDIO);
        home.store().db().run("UPDATE facts SET tags = ?", huge);
        said("Noor", "hello", -70);
        said("Noor", STILL, 1, 2);
        said("Noor", "a".repeat(100_000) + "!", 1);
        home.memory(List.of("Ilya plays chess", huge, "Mara keeps bees"));
        home.write(
                "extra.jsonl",
                "{\"content\": \"" + huge + "\"}\n" + "[".repeat(10_000) + "\n{\"content\": \"Zoë runs a café\"}\n");
        home.write(
                "config.yaml",
                "a0: &a0 [kiln, kiln]\n"
                        + IntStream.range(1, 25)
                                .mapToObj(n -> "a" + n + ": &a" + n + " [*a" + (n - 1) + ", *a" + (n - 1) + "]\n")
                                .collect(Collectors.joining())
                        + "timezone: *a24\n");
        home.configure(
                "\"exclude_patterns\": [\"(a|aa)+b$\"], \"extra_fact_sources\": [{\"label\": \"old\", \"fact_source\": \"jsonl\", \"fact_store_path\": \"extra.jsonl\"}]");

        JsonNode report = nightOnASmallHeap();

        assertThat(Cli.ids(report, "promotions")).containsExactly(1L);
        assertThat(report.path("md_decays").findValuesAsText("entry"))
                .containsExactly("Ilya plays chess", "Mara keeps bees");
        assertThat(report.at("/stats/facts").asInt()).isEqualTo(2);
        assertThat(scratch.resolve("stderr"))
                .content(UTF_8)
                .contains(
                        "MEMORY.md, line 3: this entry is over",
                        "extra.jsonl, line 1: it is over",
                        "extra.jsonl, line 2: a value is too long, or nested",
                        "timezone must be")
                .doesNotContain("kiln");
    }

    @Test
    void twentyMegabytesOfMessagesAreDecidedAsOnALargeHeap() throws Exception {
        Random random = new Random(1);
        List<String> words = IntStream.range(0, 20_000)
                .mapToObj(n ->
                        random.ints(7, 'a', 'q').mapToObj(Character::toString).collect(Collectors.joining()))
                .toList();
        fact(STUDIO);
        home.store()
                .db()
                .transaction(() -> IntStream.range(1, 250)
                        .forEach(n -> fact("Noor owns " + words.get(n) + " " + words.get(n + 250))));
        home.sessions()
                .db()
                .transaction(() -> IntStream.range(0, 2000)
                        .forEach(n -> said(
                                "Noor",
                                random.ints(1250, 0, words.size())
                                        .mapToObj(words::get)
                                        .collect(Collectors.joining(" ")),
                                -n / 40)));
        said("Noor", STILL, 1, 2);

        assertThat(Cli.ids(nightOnASmallHeap(), "promotions")).contains(1L);
        assertThat(cli.json("audit").findValuesAsText("status")).containsExactly("verified");
    }

    @Test
    void aConfigPastItsLimitsIsNamed() {
        home.write("config.yaml", "a: " + "[".repeat(10_000) + "]".repeat(10_000));
        assertThat(cli.run("night", "--dry-run").err()).contains("config.yaml is nested more than 100 deep");

        home.configure("\"probes\": " + "[".repeat(10_000));
        assertThat(cli.run("night").err()).contains("dreaming.json", "nested more than 100 deep");

        home.configure("\"probes\": [\"" + "x".repeat(1 << 20) + "\"]");
        assertThat(cli.run("night").err()).contains("dreaming.json is over the limit of 1 MiB");
    }

    @Test
    void aMessageWithTooManyWrappersOrAnImpossibleTimeIsNamed() {
        home.sessions().row(home.sessions().group(), "user", "[note: a]\n".repeat(200) + STILL, Cli.day(1));
        home.sessions().say("Noor", STILL, Instant.parse("2500-01-01T00:00:00Z"));

        assertThat(cli.at(Cli.night(2)).run("night").err())
                .contains("Message 1 has 100 or more wrappers", "Message 2 has a time outside")
                .doesNotContain("pottery");
    }
}
