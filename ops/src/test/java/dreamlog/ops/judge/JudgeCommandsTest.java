package dreamlog.ops.judge;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.ops.Cli;
import dreamlog.projections.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;

/** From a night in shadow to a score. */
class JudgeCommandsTest extends JudgeFixture {
    private String file;

    private List<JsonNode> export() throws IOException {
        file = folder.resolve("sample.jsonl").toString();
        assertThat(home.cli.run("night", "--judge-export", file).exit()).isZero();
        return Files.readAllLines(Path.of(file)).stream()
                .map(line -> Settings.json(line).orElseThrow())
                .toList();
    }

    private void judgeTwoFacts() {
        home.hermes.store().add("Mara plays the cello", Cli.day(0));
        home.hermes.sessions().say("Mara", "I play the cello \033c", Cli.day(2));
        home.confirmed(4).configure("'mode':'shadow'").night();
    }

    @Test
    void labelsAddUpOverSamplesAndAFactCountsOnce() throws IOException {
        judgeTwoFacts();
        List<JsonNode> sample = export();
        assertThat(sample)
                .hasSize(2)
                .allSatisfy(row -> assertThat(row.fieldNames()).toIterable().containsExactly("id", "fact", "message"));
        JsonNode bees = sample.stream()
                .filter(row -> row.path("fact").asText().equals(JudgedHome.BEES))
                .findAny()
                .orElseThrow();
        String line = "{\"id\":" + bees.path("id") + ",\"label\":\"LABEL\"}\n";
        Files.writeString(
                Path.of(file),
                "garbage\n{\"id\":\"00\",\"label\":\"S\"}\n" + line.replace("LABEL", "U")
                        + line.replace("LABEL", "confirms")
                                .toUpperCase(Locale.ROOT)
                                .replace("}", "},"));

        assertThat(home.cli.run("judge", "score", file).err())
                .contains("line 1, is skipped: this is not valid JSON", "line 2, is skipped: its id");
        JsonNode partial = home.cli.json("judge", "score", file);
        has(
                partial,
                "'verdict':'continue','labeled':1,'wrong_vetoes':1,'wrong_on_changed':1,'coverage':{'confirm':1.0,'promotion':1.0}");
        assertThat(partial.path("unlabeled")).hasSize(1);
        assertThat(home.cli.run("night", "--judge-score", file).json()).isEqualTo(partial);

        home.hermes.sessions().say("Mara", JudgedHome.SAID, Cli.day(8));
        home.night();
        assertThat(export()).extracting(row -> row.path("id")).containsExactly(partial.at("/unlabeled/0"));
        home.cli.input = "x\nu\n";
        Cli.Run session = home.cli.run("judge", "label", file);
        assertThat(session.err()).contains("cello").doesNotContain("\033", "veto", "0.85");
        has(home.cli.json("judge", "score"), "'labeled':2,'vetoes':2,'unlabeled':[]");
        assertThat(home.cli.run("judge", "score").out()).contains("continue", "more labels");

        assertThat(home.cli.run("forget", "1", "--yes").exit()).isZero();
        has(home.cli.json("judge", "score"), "'labeled':1,'wrong_vetoes':0");
        assertThat(home.cli.run("judge", "sent").out())
                .contains("[withheld]", "cello")
                .doesNotContain("orchard", "\033");
    }

    @Test
    void undecidedPairsScoreNothingAndAreOfferedAgain() throws IOException {
        judgeTwoFacts();
        List<JsonNode> sample = export();
        home.cli.input = "s\nb\n?\n?\n";

        has(home.cli.json("judge", "label"), "'labeled':2,'left':0");
        has(home.cli.json("judge", "score"), "'verdict':'continue','vetoes':0,'for_a_person':2,'labels_needed':43");
        assertThat(export()).isEqualTo(sample);
    }

    @Test
    void mistakesAreNamed() {
        home.configure("'mode':'off'").night();

        assertThat(home.cli.run("judge", "export", folder.resolve("none").toString()))
                .matches(run -> run.exit() == 1 && run.err().contains("No pair has been judged"));
        assertThat(home.cli.run("judge", "score", folder.resolve("none").toString()))
                .matches(run -> run.exit() == 2 && run.err().contains("There is no file"));
        assertThat(home.cli.run("judge").exit()).isEqualTo(2);
    }
}
