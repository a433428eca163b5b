package dreamlog.replay.eval;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One row of a file. Its errors name the row and the key, never the text. */
record Row(int number, JsonNode json) {
    static List<Row> numbered(List<JsonNode> rows) {
        return IntStream.range(0, rows.size())
                .mapToObj(i -> new Row(i + 1, rows.get(i)))
                .toList();
    }

    String text(String key) {
        if (!json.path(key).isTextual()) {
            throw invalid(key, "is missing or is not a string");
        }
        return json.path(key).asText();
    }

    @Nullable
    String optional(String key) {
        return json.hasNonNull(key) && !json.path(key).asText().isEmpty()
                ? json.path(key).asText()
                : null;
    }

    Optional<Boolean> flag(String key) {
        if (json.hasNonNull(key) && !json.path(key).isBoolean()) {
            throw invalid(key, "must be true or false");
        }
        return json.hasNonNull(key) ? Optional.of(json.path(key).asBoolean()) : Optional.empty();
    }

    /** The start of the row's output line. A row without an id goes by its number. */
    ObjectNode line() {
        ObjectNode line = JsonNodeFactory.instance.objectNode();
        return json.hasNonNull("id") ? line.set("id", json.get("id")) : line.put("id", number);
    }

    IllegalArgumentException invalid(String key, String problem) {
        return new IllegalArgumentException("Row " + number + ": \"" + key + "\" " + problem);
    }
}
