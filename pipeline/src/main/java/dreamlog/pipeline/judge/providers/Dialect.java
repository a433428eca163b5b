package dreamlog.pipeline.judge.providers;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.JudgeEvent.Opinion;
import java.util.Map;
import java.util.Optional;

/** How one kind of API is asked and how it answers. Reading is strict: no type is coerced and nothing is guessed. */
interface Dialect {
    ObjectNode request(Question question);

    /** Empty for a refusal or a wrong shape. Whether the numbers agree is left to {@link Opinion#usable}. */
    Optional<Opinion> opinion(JsonNode response);

    /** What the response says that it cost; NaN if it does not. */
    default double costUsd(JsonNode response) {
        return Double.NaN;
    }

    /** NaN for anything but a JSON number, which then fails every range check. */
    static double number(JsonNode node) {
        return node.isNumber() ? node.doubleValue() : Double.NaN;
    }

    /** Jev's measure: 0 when the three labels are equally likely, 1 when one is certain. */
    static double confidenceOf(Map<String, Double> probabilities) {
        double highest =
                probabilities.values().stream().mapToDouble(one -> one).max().orElse(Double.NaN);
        return Math.max(0, (3 * highest - 1) / 2);
    }
}
