package dreamlog.projections.reading.model;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.events.EventJson;
import dreamlog.events.Importance;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A model's answer, parsed but not yet believed.
 *
 * @param weights by the id of a fact that the request asked to have weighed
 * @param malformed how many of its items had not the agreed shape
 */
public record ModelAnswer(
        List<Known> known, List<Fresh> fresh, Map<String, Gist> weights, List<Group> groups, int malformed) {
    /** More than this many opening braces before the answer is no text around JSON. */
    private static final int STARTS_TRIED = 50;

    private static final String THOUGHT_ENDS = "</think>";
    private static final Pattern OPENING = Pattern.compile("\\{\\s*[\"']?(known|new)[\"']?\\s*:");
    private static final Pattern ID = Pattern.compile("\\p{Punct}?([fm]?)(\\d+)\\p{Punct}?");

    /** Some words of a message, which is named by its id in the request. */
    public record Proof(String message, String quote) {}

    /** The optional keys of a fact. Each text is empty where the model gave none; {@code until} is empty if the fact lasts. */
    public record Gist(int weight, Importance.Kind kind, String cues, String on, String until, boolean remember) {
        static final Gist NONE = new Gist(0, Importance.Kind.FACT, "", "", "", false);

        /** Without a message there is no day to work a date out from. */
        Gist undated() {
            return new Gist(weight, kind == Importance.Kind.EVENT ? Importance.Kind.FACT : kind, cues, "", "", false);
        }
    }

    /** Some entries, and the one text that is to stand for them. */
    public record Group(List<String> facts, String text) {}

    /** {@code in} is the entry that states the fact, if the model named one. */
    public record Known(
            String fact,
            Proof proof,
            boolean confirms,
            String now,
            boolean sensitive,
            boolean forget,
            Gist gist,
            String in) {}

    /** A new fact. If it is a plan, it may say which fact it {@code ends}, and what holds {@code then}. */
    public record Fresh(
            String text,
            String about,
            boolean sensitive,
            Gist gist,
            String ends,
            String then,
            String in,
            List<Proof> evidence) {}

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
                answer = value.has("known") || value.has("new") || value.has("weights") || value.has("groups")
                        ? value
                        : answer;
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
                                sensitive(item),
                                item.path("forget").asBoolean(),
                                gist(item),
                                idOf(item.path("in"), "fact"))))
                .toList();
        List<Fresh> fresh = facts.stream()
                .map(item -> new Fresh(
                        text(item, "text"),
                        text(item, "about"),
                        sensitive(item),
                        gist(item),
                        idOf(item.path("ends"), "fact"),
                        optional(item, "then"),
                        idOf(item.path("in"), "fact"),
                        items(item.has("evidence") ? item.path("evidence") : item).stream()
                                .flatMap(one -> proof(one).stream())
                                .toList()))
                .filter(item -> !item.text().isEmpty() && !item.evidence().isEmpty())
                .toList();
        Map<String, Gist> weights = new HashMap<>();
        items(answer.path("weights")).forEach(item -> weights.put(id(item, "fact"), gist(item)));
        List<Group> groups = items(answer.path("groups")).stream()
                .map(item -> new Group(
                        items(item.path("facts")).stream()
                                .map(id -> idOf(id, "fact"))
                                .toList(),
                        text(item, "text")))
                .toList();
        return new ModelAnswer(
                known, fresh, weights, groups, readings.size() + facts.size() - known.size() - fresh.size());
    }

    private static Gist gist(JsonNode item) {
        return new Gist(
                Math.min(Importance.VITAL, Math.max(0, item.path("weight").asInt())),
                switch (text(item, "kind").toLowerCase(Locale.ROOT)) {
                    case "rule" -> Importance.Kind.RULE;
                    case "event" -> Importance.Kind.EVENT;
                    default -> Importance.Kind.FACT;
                },
                items(item.path("cues")).stream()
                        .map(JsonNode::asText)
                        .collect(Collectors.joining(" "))
                        .strip(),
                item.path("on").isInt() ? item.path("on").asText() : optional(item, "on"),
                optional(item, "until"),
                item.path("remember").asBoolean());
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

    private static String id(JsonNode item, String key) {
        return idOf(item.path(key), key);
    }

    /** As the request gave it, with the key's first letter before the number. Empty if it is no id. */
    private static String idOf(JsonNode given, String key) {
        Matcher id = ID.matcher(given.asText("").strip().toLowerCase(Locale.ROOT));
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
