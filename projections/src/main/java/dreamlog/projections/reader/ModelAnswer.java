package dreamlog.projections.reader;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.events.EventJson;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * A model's answer, parsed but not yet believed.
 *
 * @param malformed how many of its items had not the agreed shape
 */
public record ModelAnswer(List<Known> known, List<Fresh> fresh, int malformed) {
    /** More than this many opening braces before the answer is no text around JSON. */
    private static final int STARTS_TRIED = 50;

    /** Some words of a message, which is named by its id in the request. */
    public record Proof(String message, String quote) {}

    public record Known(String fact, Proof proof, boolean confirms, String now, boolean sensitive) {}

    /** A new fact. {@code until} is empty if it lasts. */
    public record Fresh(String text, String about, boolean sensitive, String until, List<Proof> evidence) {}

    /** Empty if it holds no whole answer, as when it was cut off. Of several the last counts, since a model may think aloud first. */
    public static Optional<ModelAnswer> parse(String reply) {
        JsonNode answer = null;
        int start = reply.indexOf('{', Math.max(0, reply.lastIndexOf("</think>")));
        for (int tried = 0; start >= 0 && tried < STARTS_TRIED; tried++) {
            int end = start + 1;
            try (JsonParser parser = EventJson.mapper().createParser(reply.substring(start))) {
                parser.enable(JsonReadFeature.ALLOW_TRAILING_COMMA.mappedFeature())
                        .enable(JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS.mappedFeature());
                JsonNode value = parser.readValueAsTree();
                end = start + (int) parser.currentLocation().getCharOffset();
                boolean bare = value.isEmpty()
                        && reply.replaceAll("```(json)?|\\s", "").equals("{}");
                answer = bare
                                || value.path("known").isArray()
                                || value.path("new").isArray()
                        ? value
                        : answer;
            } catch (JsonEOFException e) {
                return Optional.empty();
            } catch (IOException e) {
                // A brace in the text around the answer.
            }
            start = reply.indexOf('{', end);
        }
        return Optional.ofNullable(answer).map(ModelAnswer::of);
    }

    private static ModelAnswer of(JsonNode answer) {
        List<Known> known = answer.path("known")
                .valueStream()
                .filter(item -> text(item, "reading").matches("(?i)confirms|contradicts"))
                .map(item -> new Known(
                        text(item, "fact"),
                        proof(item),
                        text(item, "reading").equalsIgnoreCase("confirms"),
                        text(item, "now"),
                        sensitive(item)))
                .toList();
        List<Fresh> fresh = answer.path("new")
                .valueStream()
                .filter(item -> !text(item, "text").isEmpty()
                        && item.path("evidence").isArray()
                        && !item.path("evidence").isEmpty())
                .map(item -> new Fresh(
                        text(item, "text"),
                        text(item, "about"),
                        sensitive(item),
                        text(item, "until").replaceFirst("(?i)^(null|none)$", ""),
                        item.path("evidence")
                                .valueStream()
                                .map(ModelAnswer::proof)
                                .toList()))
                .toList();
        return new ModelAnswer(
                known, fresh, answer.path("known").size() + answer.path("new").size() - known.size() - fresh.size());
    }

    private static Proof proof(JsonNode item) {
        return new Proof(text(item, "message"), text(item, "quote"));
    }

    /** Anything but a plain no, such as "health", is a yes. */
    private static boolean sensitive(JsonNode item) {
        JsonNode flag = item.path("sensitive");
        return flag.isContainerNode() ? !flag.isEmpty() : !flag.asText("").matches("(?i)|false|no|none|null|0");
    }

    private static String text(JsonNode item, String key) {
        return item.path(key).isTextual() ? item.path(key).asText().strip() : "";
    }
}
