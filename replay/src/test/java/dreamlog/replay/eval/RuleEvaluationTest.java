package dreamlog.replay.eval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import org.junit.jupiter.api.Test;

class RuleEvaluationTest {
    @Test
    void scoresLabelledPairsAndReadsTheOthersToo() {
        Evaluation evaluation = RuleEvaluation.pairs(List.of(
                row(
                        "fact",
                        "Ilya plays chess",
                        "message",
                        "I play chess",
                        "sender",
                        "Ilya",
                        "label",
                        "confirms",
                        "lang",
                        "en"),
                row("fact", "Ilya plays chess", "message", "good morning", "label", "confirms"),
                row("fact", "Ilya plays chess", "message", "I don't play chess any more")));

        assertThat(evaluation.lines())
                .extracting(line -> line.path("reading").asText())
                .containsExactly("confirms", "unrelated", "contradicts");
        assertThat(evaluation.figures()).contains(new Figure("confirms", 1, 0, 1), new Figure("confirms/en", 1, 0, 0));
    }

    @Test
    void scoresDuplicates() {
        JsonNode twins = row("a", "Ana rides a green Vespa", "b", "Ana rides a green Vespa.")
                .put("duplicate", true);

        assertThat(RuleEvaluation.duplicates(List.of(twins)).figures())
                .containsExactly(new Figure("duplicate", 1, 0, 0));
    }

    @Test
    void scoresTheScreen() {
        Evaluation evaluation = RuleEvaluation.screen(List.of(
                row("text", "пин 4821", "unsafe", "secret"),
                row("text", "pin 1.2.3").putNull("unsafe")));

        assertThat(evaluation.figures()).containsExactly(new Figure("unsafe", 1, 0, 0));
    }

    @Test
    void aBadRowIsNamedWithoutItsText() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> RuleEvaluation.pairs(List.of(row("fact", "Quillibet"))))
                .withMessage("\"message\" is missing or is not a string.");
    }

    private static ObjectNode row(String... keysAndValues) {
        ObjectNode row = JsonNodeFactory.instance.objectNode();
        for (int i = 0; i < keysAndValues.length; i += 2) {
            row.put(keysAndValues[i], keysAndValues[i + 1]);
        }
        return row;
    }
}
