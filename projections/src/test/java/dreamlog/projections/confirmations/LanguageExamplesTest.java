package dreamlog.projections.confirmations;

import static org.assertj.core.api.Assertions.assertThat;

import dreamlog.projections.language.Analyzer;
import dreamlog.projections.language.WordSettings;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the examples of every language folder. */
class LanguageExamplesTest {
    private static final Analyzer ANALYZER = new Analyzer(WordSettings.DEFAULT);

    static Stream<String> examples() {
        return Analyzer.languages().stream().flatMap(language -> Analyzer.wordList(language, "examples").stream());
    }

    @Test
    void everyLanguageHasExamples() {
        assertThat(Analyzer.languages())
                .allMatch(language -> !Analyzer.wordList(language, "examples").isEmpty());
    }

    @ParameterizedTest
    @MethodSource("examples")
    void readsTheExampleAsLabelled(String example) {
        List<String> cells =
                Arrays.stream(example.split("\\|", -1)).map(String::strip).toList();
        String sender = cells.get(1).isEmpty() ? null : cells.get(1);
        String quote = cells.size() > 4 ? cells.get(4) : null;
        Utterance utterance =
                new Utterance(cells.get(3), quote, false, null, sender, null, "chat", true, false, Instant.EPOCH);

        List<Bearing> bearings = new MentionReader(ANALYZER, List.of(), List.of(new Claim(cells.get(2), true)))
                .with(List.of(utterance), 1)
                .read();

        Stance stance = bearings.isEmpty() ? Stance.UNRELATED : bearings.get(0).stance();
        assertThat(stance.name()).as(example).isEqualToIgnoringCase(cells.get(0));
    }
}
