package dreamlog.projections.confirmations;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** A logistic model of whether a candidate is right. {@code dreamlog fit} writes its weights. */
final class Confidence {

    private record Weights(Feature feature, double confirms, double contradicts) {}

    private static final List<Weights> WEIGHTS = load();

    private Confidence() {}

    /** Whether it is more likely right than wrong. */
    static boolean isSure(Stance stance, Features features) {
        double score = 0;
        for (Weights weights : WEIGHTS) {
            score +=
                    features.of(weights.feature) * (stance == Stance.CONFIRMS ? weights.confirms : weights.contradicts);
        }
        return score >= 0;
    }

    private static List<Weights> load() {
        try (InputStream in = Objects.requireNonNull(Confidence.class.getResourceAsStream("weights.txt"))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .filter(line -> !line.startsWith("#"))
                    .map(line -> line.split(" +", -1))
                    .map(cells -> new Weights(
                            Feature.valueOf(cells[0].toUpperCase(Locale.ROOT)),
                            Double.parseDouble(cells[1]),
                            Double.parseDouble(cells[2])))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
