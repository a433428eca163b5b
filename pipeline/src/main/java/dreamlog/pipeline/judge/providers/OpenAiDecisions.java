package dreamlog.pipeline.judge.providers;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.JudgeEvent.Opinion;
import dreamlog.projections.rendering.Json;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** OpenAI's {@code /v1/decisions}. */
final class OpenAiDecisions implements Dialect {
    /** The list price of October 2026. Output is free. */
    private static final double USD_PER_INPUT_TOKEN = 0.10 / 1_000_000;

    @Override
    public ObjectNode request(Question question) {
        ObjectNode request = Json.object().put("input", question.text());
        ArrayNode choices = request.putArray("questions")
                .addObject()
                .put("type", "choice")
                .put("name", Question.NAME)
                .put("instructions", Question.INSTRUCTIONS)
                .putArray("choices");
        for (int i = 0; i < Opinion.LABELS.size(); i++) {
            choices.addObject().put("value", Opinion.LABELS.get(i)).put("description", Question.DESCRIPTIONS.get(i));
        }
        return request;
    }

    @Override
    public Optional<Opinion> opinion(JsonNode response) {
        JsonNode answer = response.path("answers").path(0);
        JsonNode listed = answer.path("probabilities");
        if (response.path("answers").size() != 1
                || !answer.path("name").asText().equals(Question.NAME)
                || !answer.path("type").asText().equals("choice")
                || !listed.isArray()
                || listed.size() != Opinion.LABELS.size()) {
            return Optional.empty();
        }
        Map<String, Double> probabilities = new HashMap<>();
        listed.forEach(one -> probabilities.put(one.path("value").asText(), Dialect.number(one.path("probability"))));
        return Optional.of(
                new Opinion(answer.path("choice").asText(), Dialect.number(answer.path("confidence")), probabilities));
    }

    @Override
    public double costUsd(JsonNode response) {
        return Dialect.number(response.path("usage").path("input_tokens")) * USD_PER_INPUT_TOKEN;
    }
}
