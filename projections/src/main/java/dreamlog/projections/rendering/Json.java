package dreamlog.projections.rendering;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dreamlog.events.EventJson;
import dreamlog.projections.text.Excerpts;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** The forms that every JSON output shares. */
public final class Json {
    private static final DateTimeFormatter STAMP =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss'+00:00'", Locale.ROOT);

    /** Made at first use, since most commands print trees. */
    private static final class Records {
        static final ObjectMapper MAPPER = EventJson.mapper()
                .copy()
                .setPropertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
                .setDefaultPropertyInclusion(JsonInclude.Include.ALWAYS);
    }

    private Json() {}

    /** A result, with its keys in snake case. */
    public static ObjectNode of(Object result) {
        return Records.MAPPER.valueToTree(result);
    }

    public static ArrayNode of(List<?> results) {
        return Records.MAPPER.valueToTree(results);
    }

    public static ObjectNode object() {
        return JsonNodeFactory.instance.objectNode();
    }

    public static ArrayNode array() {
        return JsonNodeFactory.instance.arrayNode();
    }

    public static <T> ArrayNode array(Collection<T> items, Function<T, ? extends JsonNode> form) {
        ArrayNode array = array();
        items.forEach(item -> array.add(form.apply(item)));
        return array;
    }

    public static ArrayNode strings(Collection<String> strings) {
        return array(strings, TextNode::valueOf);
    }

    /** A fact's id is a number where the store's is, and a string otherwise. */
    public static JsonNode factId(String ref) {
        return ref.matches("0|[1-9]\\d{0,14}") ? LongNode.valueOf(Long.parseLong(ref)) : TextNode.valueOf(ref);
    }

    public static ObjectNode about(String ref) {
        return object().set("fact_id", factId(ref));
    }

    /** The form of {@code generated_at}, on which acknowledgement depends. */
    public static String stamp(Instant at) {
        return STAMP.format(at.atOffset(ZoneOffset.UTC));
    }

    /** One line that no terminal takes for a command. */
    public static String line(JsonNode value) {
        try {
            return escaped(EventJson.mapper().writeValueAsString(value));
        } catch (JsonProcessingException e) {
            throw new IllegalStateException("A tree always has a JSON form", e);
        }
    }

    /** Indented, with a final line break. */
    public static String pretty(JsonNode value) {
        DefaultIndenter indent = new DefaultIndenter("  ", "\n");
        DefaultPrettyPrinter printer = new DefaultPrettyPrinter(Separators.createDefaultInstance()
                        .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                        .withObjectEmptySeparator("")
                        .withArrayEmptySeparator(""))
                .withObjectIndenter(indent)
                .withArrayIndenter(indent);
        try {
            return escaped(EventJson.mapper().writer(printer).writeValueAsString(value)) + "\n";
        } catch (JsonProcessingException e) {
            throw new IllegalStateException("A tree always has a JSON form", e);
        }
    }

    private static String escaped(String json) {
        StringBuilder safe = new StringBuilder(json.length());
        json.codePoints().forEach(c -> {
            if (c != '\n' && Excerpts.unprintable(c)) {
                safe.append("\\u").append(HexFormat.of().toHexDigits((char) c));
            } else {
                safe.appendCodePoint(c);
            }
        });
        return safe.toString();
    }
}
