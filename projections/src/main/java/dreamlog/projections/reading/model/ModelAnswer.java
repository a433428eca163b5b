package dreamlog.projections.reading.model;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.events.EventJson;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A model's answer, parsed but not yet believed.
 *
 * @param malformed how many of its items had not the agreed shape
 */
public record ModelAnswer(List<Known> known, List<Fresh> fresh, int malformed) {
    /** More than this many opening braces before the answer is no text around JSON. */
    private static final int STARTS_TRIED = 50;

    private static final String THOUGHT_ENDS = "</think>";
    private static final Pattern OPENING = Pattern.compile("\\{\\s*[\"']?(known|new)[\"']?\\s*:");
    private static final Pattern ID = Pattern.compile("\\p{Punct}?([fm]?)(\\d+)\\p{Punct}?");

    /** Some words of a message, which is named by its id in the request. */
    public record Proof(String message, String quote) {}

    public record Known(String fact, Proof proof, boolean confirms, String now, boolean sensitive) {}

    /** A new fact. {@code until} is empty if it lasts. */
    public record Fresh(String text, String about, boolean sensitive, String until, List<Proof> evidence) {}

    /**
     * Empty if it holds no whole answer, as when it was cut off, or if none of its items has the agreed shape. Of several
     * the last counts, since a model may think aloud first.
     */
    public static Optional<ModelAnswer> parse(String whole) {
        int thought = whole.lastIndexOf(THOUGHT_ENDS);
        String reply = thought < 0 ? whole : whole.substring(thought + THOUGHT_ENDS.length());
        JsonNode answer = null;
        int start = reply.indexOf('{');
        if (start < 0 || reply.lastIndexOf("<think>", start) >= 0) {
            return Optional.empty();
        }
        for (int tried = 0; start >= 0 && tried < STARTS_TRIED; tried++) {
            int end = start + 1;
            try (JsonParser parser = EventJson.mapper().createParser(reply.substring(start))) {
                parser.enable(JsonReadFeature.ALLOW_TRAILING_COMMA.mappedFeature())
                        .enable(JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS.mappedFeature());
                JsonNode value = parser.readValueAsTree();
                end = start + (int) parser.currentLocation().getCharOffset();
                answer = value.has("known") || value.has("new") ? value : answer;
            } catch (JsonEOFException e) {
                return Optional.empty();
            } catch (IOException e) {
                // Either a brace in the text around the answer, or a broken answer, which a draft must not stand in
                // for.
                answer = OPENING.matcher(reply).region(start, reply.length()).lookingAt() ? null : answer;
            }
            start = reply.indexOf('{', end);
        }
        return Optional.ofNullable(answer)
                .map(ModelAnswer::of)
                .filter(found -> found.malformed == 0 || !found.known.isEmpty() || !found.fresh.isEmpty());
    }

    private static ModelAnswer of(JsonNode answer) {
        List<JsonNode> readings = items(answer.path("known"));
        List<JsonNode> facts = items(answer.path("new"));
        List<Known> known = readings.stream()
                .filter(item -> text(item, "reading").matches("(?i)(confirm|contradict)(s|ed)?")
                        && !id(item, "fact").isEmpty())
                .flatMap(item -> proof(item).stream()
                        .map(proof -> new Known(
                                id(item, "fact"),
                                proof,
                                text(item, "reading").matches("(?i)confirm.*"),
                                optional(item, "now"),
                                sensitive(item))))
                .toList();
        List<Fresh> fresh = facts.stream()
                .map(item -> new Fresh(
                        text(item, "text"),
                        text(item, "about"),
                        sensitive(item),
                        optional(item, "until"),
                        items(item.has("evidence") ? item.path("evidence") : item).stream()
                                .flatMap(one -> proof(one).stream())
                                .toList()))
                .filter(item -> !item.text().isEmpty() && !item.evidence().isEmpty())
                .toList();
        return new ModelAnswer(known, fresh, readings.size() + facts.size() - known.size() - fresh.size());
    }

    /** One thing stands for a list of one. */
    private static List<JsonNode> items(JsonNode list) {
        if (list.isArray()) {
            return list.valueStream().toList();
        }
        return list.isMissingNode() || list.isNull() || (list.isObject() && list.isEmpty()) ? List.of() : List.of(list);
    }

    private static Optional<Proof> proof(JsonNode item) {
        JsonNode quote = item.path("quote");
        return Optional.of(new Proof(id(item, "message"), quote.isNumber() ? quote.asText() : text(item, "quote")))
                .filter(proof -> !proof.message().isEmpty() && !proof.quote().isEmpty());
    }

    /** As the request gave it, with the key's first letter before the number. Empty if it is no id. */
    private static String id(JsonNode item, String key) {
        Matcher id = ID.matcher(item.path(key).asText("").strip().toLowerCase(Locale.ROOT));
        return id.matches() ? (id.group(1).isEmpty() ? key.substring(0, 1) : id.group(1)) + id.group(2) : "";
    }

    private static String optional(JsonNode item, String key) {
        return text(item, key).replaceFirst("(?i)^(null|none|n/a)$", "");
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
