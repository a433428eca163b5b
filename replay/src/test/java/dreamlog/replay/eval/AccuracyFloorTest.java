package dreamlog.replay.eval;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import dreamlog.projections.confirmations.Bearing;
import dreamlog.projections.confirmations.Feature;
import dreamlog.projections.language.Analyzer;
import dreamlog.projections.language.WordSettings;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the rules to the project's own model-written sets, which are among those that the weights were fitted on. */
class AccuracyFloorTest {
    @ParameterizedTest
    @ValueSource(strings = {"confirms/en", "confirms/ru", "confirms/zh", "contradicts"})
    void smallTalkIsReadAboveTheFloor(String name) throws IOException {
        Figure figure = RuleEvaluation.pairs(read("pairs.jsonl")).figures().stream()
                .filter(one -> one.name().equals(name))
                .findAny()
                .orElseThrow();

        assertThat(figure.precision()).isGreaterThanOrEqualTo(0.8);
        assertThat(figure.recall()).isGreaterThanOrEqualTo(0.85);
    }

    @Test
    void requestsForWorkConfirmNextToNothingAndNoFactTwice() throws IOException {
        LabelledChat work = LabelledChat.ofChat(read("work-requests.json").get(0), MissingNode.getInstance());

        List<Bearing> found = work.pairs(new Analyzer(WordSettings.DEFAULT)).read();

        assertThat(found).hasSizeLessThanOrEqualTo(work.utterances().size() / 100);
        assertThat(found).extracting(Bearing::claim).doesNotHaveDuplicates();
    }

    @Test
    void fittingLearnsThatWordsSaidOfTheSubjectCountAndOtherWordsDoNot() throws IOException {
        Fitting fitting = new Fitting();
        LabelledChat.ofPairs(read("pairs.jsonl")).forEach(chat -> fitting.add(chat, 1));

        Map<String, Double> weights =
                fitting.weights().stream().collect(toMap(Fitting.Weights::feature, Fitting.Weights::confirms));

        assertThat(weights.get(Feature.SAID_OF_SUBJECT.key())).isGreaterThan(1);
        assertThat(weights.get(Feature.OTHER_WORDS.key())).isNegative();
    }

    @Test
    void theRegressionFindsTheOddsOfEachGroup() {
        List<LogisticRegression.Sample> samples = List.of(
                new LogisticRegression.Sample(List.of(1.0, 0.0), true, 1),
                new LogisticRegression.Sample(List.of(1.0, 0.0), false, 3),
                new LogisticRegression.Sample(List.of(1.0, 1.0), true, 3),
                new LogisticRegression.Sample(List.of(1.0, 1.0), false, 1));

        assertThat(LogisticRegression.fit(samples, new double[] {1e-9, 1e-9}))
                .containsExactly(new double[] {Math.log(1 / 3.0), Math.log(9)}, Offset.offset(1e-6));
    }

    private static List<JsonNode> read(String resource) throws IOException {
        try (InputStream in = AccuracyFloorTest.class.getResourceAsStream(resource)) {
            return new ObjectMapper()
                    .readerFor(JsonNode.class)
                    .<JsonNode>readValues(in)
                    .readAll();
        }
    }
}
