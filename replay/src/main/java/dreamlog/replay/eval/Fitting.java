package dreamlog.replay.eval;

import dreamlog.projections.confirmations.Feature;
import dreamlog.projections.confirmations.Pairs;
import dreamlog.projections.confirmations.Stance;
import dreamlog.projections.language.Analyzer;
import dreamlog.projections.language.WordSettings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Fits the weights by which a candidate is judged. Contradictions are few, so theirs are fitted as differences from
 * those of confirmations, and held closer to zero.
 */
public final class Fitting {
    private static final double DIFFERENCE_PENALTY = 3;

    /** A false alarm puts a question to a person, where a false confirmation only adds to a count. */
    private static final double FALSE_ALARM_COST = 2;

    private static final List<Feature> FEATURES = List.of(Feature.values());

    private final Analyzer analyzer = new Analyzer(WordSettings.DEFAULT);
    private final List<LogisticRegression.Sample> samples = new ArrayList<>();

    public record Weights(String feature, double confirms, double contradicts) {}

    /** Returns how many of the chat's pairs are labelled candidates. Each counts {@code weight} times. */
    public int add(LabelledChat chat, double weight) {
        int before = samples.size();
        for (Pairs.Measured pair : chat.pairs(analyzer).measure()) {
            String label = chat.labelOf(pair.claim(), pair.utterance());
            boolean contradicts = pair.stance() == Stance.CONTRADICTS;
            boolean right = label.equalsIgnoreCase(pair.stance().name());
            List<Double> inputs = new ArrayList<>(pair.features());
            inputs.addAll(contradicts ? pair.features() : Collections.nCopies(FEATURES.size(), 0.0));
            if (!label.equals(LabelledChat.UNSURE)) {
                samples.add(new LogisticRegression.Sample(
                        inputs, right, contradicts && !right ? weight * FALSE_ALARM_COST : weight));
            }
        }
        return samples.size() - before;
    }

    public List<Weights> weights() {
        int size = FEATURES.size();
        double[] penalties = new double[2 * size];
        Arrays.setAll(penalties, i -> FEATURES.get(i % size) == Feature.BASE ? 0.1 : i < size ? 1 : DIFFERENCE_PENALTY);
        double[] fitted = LogisticRegression.fit(samples, penalties);
        return IntStream.range(0, size)
                .mapToObj(i ->
                        new Weights(FEATURES.get(i).key(), rounded(fitted[i]), rounded(fitted[i] + fitted[size + i])))
                .toList();
    }

    private static double rounded(double weight) {
        return Math.round(weight * 100) / 100.0;
    }
}
