package dreamlog.pipeline.judge.providers;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.JudgeEvent.Opinion;
import dreamlog.projections.rendering.Json;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Jev's decisions API, which local servers offer as {@code /v1/systemone}.
 *
 * @param ownConfidence whether to believe the reported confidence. Local servers each measure it their own way.
 */
record SystemOne(boolean ownConfidence) implements Dialect {
    @Override
    public ObjectNode request(Question question) {
        ObjectNode request = Json.object().put("state", question.text());
        ObjectNode criteria = request.putObject("questions")
                .putObject(Question.NAME)
                .put("type", "choice")
                .put("instructions", Question.INSTRUCTIONS)
                .putObject("criteria");
        for (int i = 0; i < Question.LETTERS.size(); i++) {
            criteria.put(Question.LETTERS.get(i), Question.DESCRIPTIONS.get(i));
        }
        return request;
    }

    @Override
    public Optional<Opinion> opinion(JsonNode response) {
        JsonNode answer = response.path("answers").path(Question.NAME);
        JsonNode byLetter = answer.path("probabilities");
        int chosen = Question.LETTERS.indexOf(answer.path("choice").asText());
        if (response.path("answers").size() != 1
                || !answer.path("type").asText().equals("choice")
                || chosen < 0
                || byLetter.size() != Question.LETTERS.size()) {
            return Optional.empty();
        }
        Map<String, Double> probabilities = new HashMap<>();
        for (int i = 0; i < Question.LETTERS.size(); i++) {
            probabilities.put(Opinion.LABELS.get(i), Dialect.number(byLetter.path(Question.LETTERS.get(i))));
        }
        double confidence = ownConfidence && answer.hasNonNull("confidence")
                ? Dialect.number(answer.path("confidence"))
                : Dialect.confidenceOf(probabilities);
        return Optional.of(new Opinion(Opinion.LABELS.get(chosen), confidence, probabilities));
    }

    @Override
    public double costUsd(JsonNode response) {
        return Dialect.number(response.path("usage").path("cost"));
    }
}
