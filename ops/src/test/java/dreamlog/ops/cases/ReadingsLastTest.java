package dreamlog.ops.cases;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.ops.Cli;
import dreamlog.ops.reader.ScriptedModel;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the reader found is not lost by an undone backfill, another mode or an export. */
class ReadingsLastTest extends ReadHome {
    private static final String VEGETARIAN = "Noor is vegetarian";
    private static final String MEETINGS = "Noor goes to the Tuesday meetings in the church hall";

    @Test
    void aBackfillAfterAnUndoneOneWritesAgain() {
        model.script = ScriptedModel.finding(Map.of("vegetarian", VEGETARIAN));
        said("Noor", "I am vegetarian", 1, 2);
        cli.at(Cli.night(2)).json("backfill");
        note(2);
        cli.json("backfill", "--undo");
        note(3);
        assertThat(memory()).isEmpty();

        cli.json("backfill");
        note(4);
        assertThat(memory()).containsExactly(VEGETARIAN);
    }

    @Test
    void aBackfillAfterAnUndoneOneCorrectsAgain() {
        home.write("memories/MEMORY.md", "Noor drives a Golf");
        model.script = request -> """
            {"known": [{"fact": "f1", "message": "m1", "reading": "contradicts", "quote": "Sold the Golf"}]}""";
        said("Noor", "Sold the Golf", 1);
        cli.at(Cli.night(1)).json("backfill");
        note(1);
        cli.json("backfill", "--undo");
        assertThat(memory()).containsExactly("Noor drives a Golf");

        cli.at(Cli.night(2)).json("backfill");
        assertThat(note(2)).contains("Noor drives a Golf");
    }

    @Test
    void aPersonsOwnUndoStillHoldsAfterABackfill() {
        model.script = ScriptedModel.finding(Map.of("vegetarian", VEGETARIAN));
        said("Noor", "I am vegetarian", 1, 2);
        cli.at(Cli.night(2)).json("backfill");
        note(2);
        answer("D-1", "undo");
        cli.json("backfill", "--undo");
        cli.json("backfill");
        note(3);
        assertThat(memory()).isEmpty();
    }

    private void learnAMarkedFact() {
        model.script = request -> ScriptedModel.finding(Map.of("Tuesday meetings in the church hall", MEETINGS))
                .apply(request)
                .replace("\"about\"", "\"sensitive\": true, \"until\": \"2028-06-30\", \"about\"");
        said("Noor", "I go to the Tuesday meetings in the church hall", 1);
        note(1);
    }

    @Test
    void anExportThatIsReadBackKeepsTheMarks() {
        learnAMarkedFact();
        home.write("facts.jsonl", cli.run("facts", "--export").out());
        reader("off", ", \"fact_source\": \"jsonl\", \"fact_store_path\": \"facts.jsonl\"");
        note(2);
        assertThat(cli.json("facts")
                        .valueStream()
                        .filter(fact -> fact.path("source").asText().equals("store")))
                .singleElement()
                .matches(fact -> fact.path("sensitive").asBoolean())
                .matches(fact -> fact.path("until").asText().equals("2028-06-30"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"on", "shadow", "off"})
    void theSensitiveMarkAndTheEndDateStayInEveryMode(String mode) {
        learnAMarkedFact();
        reader(mode, "");
        said("Noor", "I still go to the Tuesday meetings in the church hall", 2, 3);
        note(3);
        assertThat(memory()).isEmpty();
        JsonNode exported = cli.run("facts", "--export").lines().get(0);
        assertThat(exported.path("sensitive").asBoolean()).isTrue();
        assertThat(exported.path("until").asText()).isEqualTo("2028-06-30");
    }
}
