package dreamlog.ops.cases;

import static org.assertj.core.api.Assertions.assertThat;

import dreamlog.ops.Cli;
import dreamlog.ops.reader.ScriptedModel;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Everyday words are taken neither for an answer nor for a secret. */
class PlainWordsTest extends ReadHome {
    @ParameterizedTest
    @ValueSource(strings = {"No, gate D1", "No, gate D-1", "нет, выход Д1"})
    void aGateUndoesNothing(String words) {
        model.script = ScriptedModel.finding(Map.of("vegetarian", "Noor is vegetarian"));
        said("Noor", "I am vegetarian", 1, 2);
        note(2);
        saidInPrivate(NOOR, words, 3);
        note(3);
        assertThat(memory()).containsExactly("Noor is vegetarian");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Yes, vitamin D1", "Yes, vitamin D-1"})
    void aVitaminApprovesNothing(String words) {
        mode("ask");
        fact(STUDIO);
        said("Noor", STILL, 1, 2, 3);
        assertThat(note(3)).contains("D-1");
        saidInPrivate(NOOR, words, 4);
        note(4);
        assertThat(statuses()).containsExactly("open");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "revert commit 3f786850e387550fdab836ed7e6dc881de23001b",
                "откати коммит 3f786850e387550fdab836ed7e6dc881de23001b",
                "we set PASSWORD_MAX_AGE=90",
                "this pin is 120 mm long"
            })
    void aCommitASettingAndAMeasureAreRead(String words) {
        said("Noor", words, 1);
        cli.at(Cli.night(1)).json("night");
        assertThat(model.requests).singleElement().asString().contains(words);
    }
}
