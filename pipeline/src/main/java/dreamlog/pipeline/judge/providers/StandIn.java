package dreamlog.pipeline.judge.providers;

import dreamlog.events.JudgeEvent.Opinion;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** A provider for demonstrations. It is no model and opens no socket, and its name says so wherever a verdict is shown. */
public record StandIn(Function<Question, String> labeller) implements Provider {
    private static final double SURE = 0.9;

    @Override
    public String name() {
        return "stand-in";
    }

    @Override
    public String model() {
        return "no-model";
    }

    @Override
    public Reply ask(Question question, Duration limit) {
        String label = labeller.apply(question);
        Map<String, Double> probabilities = new HashMap<>();
        Opinion.LABELS.forEach(one -> probabilities.put(one, one.equals(label) ? SURE : (1 - SURE) / 2));
        return Reply.of(Optional.of(new Opinion(label, Dialect.confidenceOf(probabilities), probabilities)));
    }
}
