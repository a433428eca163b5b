package dreamlog.pipeline.judge.providers;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.JudgeEvent.Opinion;
import dreamlog.projections.rendering.Json;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Makes a decision model of a chat model: it is asked for one letter, and the answer is how likely each letter was. */
final class OneLetterChat implements Dialect {
    private static final int ALTERNATIVES = 10;

    /** With less than this on the three letters together, the model was about to say something else. */
    private static final double LEAST_MASS = 0.5;

    @Override
    public ObjectNode request(Question question) {
        StringBuilder system = new StringBuilder(Question.INSTRUCTIONS);
        for (int i = 0; i < Question.LETTERS.size(); i++) {
            system.append('\n').append(Question.LETTERS.get(i)).append(": ").append(Question.DESCRIPTIONS.get(i));
        }
        ObjectNode request = Json.object();
        ArrayNode messages = request.putArray("messages");
        messages.addObject().put("role", "system").put("content", system + "\nReply with one letter: A, B or C.");
        messages.addObject().put("role", "user").put("content", question.text());
        request.put("stream", false)
                .put("max_tokens", 1)
                .put("temperature", 0)
                .put("logprobs", true)
                .put("top_logprobs", ALTERNATIVES)
                .put("reasoning_effort", "none");
        request.putObject("chat_template_kwargs").put("enable_thinking", false);
        return request;
    }

    @Override
    public Optional<Opinion> opinion(JsonNode response) {
        JsonNode choice = response.path("choices").path(0);
        // A thinking model spends its one token on reasoning, which may well begin with "A".
        if (response.path("choices").size() != 1
                || choice.path("message").path("content").asText("").isBlank()) {
            return Optional.empty();
        }
        double[] mass = new double[Question.LETTERS.size()];
        for (JsonNode alternative :
                choice.path("logprobs").path("content").path(0).path("top_logprobs")) {
            int letter =
                    Question.LETTERS.indexOf(alternative.path("token").asText().strip());
            if (letter >= 0) {
                mass[letter] += Math.exp(Dialect.number(alternative.path("logprob")));
            }
        }
        double total = Arrays.stream(mass).sum();
        if (!Double.isFinite(total) || total < LEAST_MASS) {
            return Optional.empty();
        }
        Map<String, Double> probabilities = new HashMap<>();
        int likeliest = 0;
        for (int i = 0; i < mass.length; i++) {
            probabilities.put(Opinion.LABELS.get(i), mass[i] / total);
            likeliest = mass[i] > mass[likeliest] ? i : likeliest;
        }
        return Optional.of(
                new Opinion(Opinion.LABELS.get(likeliest), Dialect.confidenceOf(probabilities), probabilities));
    }
}
