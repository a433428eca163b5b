package dreamlog.projections.settings;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What a setting allows: a description for people, and a reader that gives the value in its one stored form. */
public final class Allowed {
    static final Allowed SWITCH = new Allowed("true or false", value -> value.isBoolean() ? value : null);
    static final Allowed TEXT = new Allowed(
            "a string",
            value -> value.isTextual() ? TextNode.valueOf(value.asText().strip()) : null);
    static final Allowed STRINGS = listOf("a list of strings", JsonNode::isTextual);
    static final Allowed OBJECTS = listOf("a list of objects", JsonNode::isObject);
    static final Allowed IDS = new Allowed("a list of strings or whole numbers", Allowed::ids);
    static final Allowed THREADS = mapOf("an object of chat ids, each with a list of topic ids", Allowed::ids);
    static final Allowed LIMITS =
            mapOf("an object of file paths, each with a whole number of 1 or more", whole(1).reader);
    static final Allowed SEND_FROM = new Allowed(
            "\"trusted\", or a list of chat ids", value -> value.asText().equals("trusted") ? value : ids(value));
    static final Allowed ZONE = new Allowed("an IANA time zone such as Europe/Lisbon", Allowed::zone);
    static final Allowed SQL_NAME = new Allowed(
            "a plain SQL name", value -> value.isTextual() && value.asText().matches("[A-Za-z_]\\w*") ? value : null);
    static final Allowed COLUMNS = mapOf("an object of field names, each with a column name", TEXT.reader);

    /** Keeps day counts far from overflowing a date. */
    private static final int MAX_WHOLE = 100_000_000;

    private final String description;
    private final Reader reader;

    private interface Reader {
        @Nullable
        JsonNode read(JsonNode value);
    }

    private Allowed(String description, Reader reader) {
        this.description = description;
        this.reader = reader;
    }

    public String description() {
        return description;
    }

    public Optional<JsonNode> read(JsonNode value) {
        return Optional.ofNullable(reader.read(value));
    }

    static Allowed whole(int least) {
        return new Allowed(least < 0 ? "a whole number" : "a whole number of " + least + " or more", value -> {
            double number = numberIn(value);
            return number >= least && number <= MAX_WHOLE && number == Math.rint(number)
                    ? IntNode.valueOf((int) number)
                    : null;
        });
    }

    static Allowed number(double least, double most) {
        String from = BigDecimal.valueOf(least).stripTrailingZeros().toPlainString();
        String range = most == Double.MAX_VALUE
                ? "of " + from + " or more"
                : "from " + from + " to "
                        + BigDecimal.valueOf(most).stripTrailingZeros().toPlainString();
        return new Allowed("a number " + range, value -> {
            double number = numberIn(value);
            return number >= least && number <= most ? DoubleNode.valueOf(number) : null;
        });
    }

    static Allowed oneOf(String... choices) {
        return new Allowed("one of " + String.join(", ", choices), value -> {
            String choice = value.asText().strip().toLowerCase(Locale.ROOT);
            return value.isTextual() && List.of(choices).contains(choice) ? TextNode.valueOf(choice) : null;
        });
    }

    static Allowed someOf(int least, String... choices) {
        String description =
                (least > 0 ? "a non-empty list" : "a list") + ", without repeats, of " + String.join(", ", choices);
        return new Allowed(description, value -> {
            Set<String> seen = new HashSet<>();
            boolean fits = value.isArray()
                    && value.size() >= least
                    && value.valueStream()
                            .allMatch(one -> List.of(choices).contains(one.asText()) && seen.add(one.asText()));
            return fits ? value : null;
        });
    }

    /** A quoted number is as good as a bare one, unless a separator makes it ambiguous ("1,500"). */
    private static double numberIn(JsonNode value) {
        if (value.isNumber()) {
            return value.asDouble();
        }
        String text = value.asText().strip().replace('\u2212', '-');
        if (text.matches("[+-]?(0,\\d+|\\d+,\\d{1,2})")) {
            text = text.replace(',', '.');
        }
        boolean plain = text.matches("[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d{1,3})?")
                && !text.matches("[1-9]\\d{0,2}\\.\\d{3}");
        return value.isTextual() && plain ? Double.parseDouble(text) : Double.NaN;
    }

    private static @Nullable JsonNode zone(JsonNode value) {
        String name = value.asText().strip();
        try {
            return TextNode.valueOf(ZoneId.of(name).getId());
        } catch (DateTimeException e) {
            return ZoneId.getAvailableZoneIds().stream()
                    .filter(name::equalsIgnoreCase)
                    .findAny()
                    .map(TextNode::valueOf)
                    .orElse(null);
        }
    }

    private static @Nullable JsonNode ids(JsonNode value) {
        ArrayNode ids = JsonNodeFactory.instance.arrayNode();
        for (JsonNode id : value) {
            if (!(id.isIntegralNumber() || id.isTextual()) || id.asText().isBlank()) {
                return null;
            }
            ids.add(id.asText().strip());
        }
        return value.isArray() ? ids : null;
    }

    private static Allowed listOf(String description, Predicate<JsonNode> element) {
        return new Allowed(
                description, value -> value.isArray() && value.valueStream().allMatch(element) ? value : null);
    }

    private static Allowed mapOf(String description, Reader element) {
        return new Allowed(description, value -> {
            ObjectNode map = JsonNodeFactory.instance.objectNode();
            for (Map.Entry<String, JsonNode> member : value.properties()) {
                JsonNode read = element.read(member.getValue());
                if (read != null) {
                    map.set(member.getKey().strip(), read);
                } else if (!member.getKey().startsWith("_")) {
                    return null;
                }
            }
            return value.isObject() ? map : null;
        });
    }
}
