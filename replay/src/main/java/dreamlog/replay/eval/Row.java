package dreamlog.replay.eval;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One row of a file.  */
record Row(int number, JsonNode json) {
    private static final List<String> READINGS = List.of("confirms", "contradicts", "unrelated");
    private static final List<String> YES = List.of("true", "yes", "y", "1", "1.0");
    static final List<String> NO = List.of("false", "no", "n", "0", "0.0");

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

    /** A keyword such as a label or a language, whatever its case, width and padding. */
    @Nullable
    String word(String key) {
        String word = Normalizer.normalize(json.path(key).asText(""), Normalizer.Form.NFKC)
                .strip()
                .toLowerCase(Locale.ROOT)
                .replaceFirst("\\.$", "");
        return word.isEmpty() ? null : word;
    }

    /** The label of a pair. */
    @Nullable
    String reading() {
        String label = word("label");
        if (label != null && !READINGS.contains(label)) {
            throw invalid("label", "must be one of " + READINGS);
        }
        return label;
    }

    Optional<Boolean> flag(String key) {
        Optional<String> word = Optional.ofNullable(word(key));
        if (json.path(key).isContainerNode()
                || word.filter(given -> !YES.contains(given) && !NO.contains(given))
                        .isPresent()) {
            throw invalid(key, "must be true or false");
        }
        return word.map(YES::contains);
    }

    /** The start of the row's output line. A row without an id goes by its number. */
    ObjectNode line() {
        ObjectNode line = JsonNodeFactory.instance.objectNode();
        return json.hasNonNull("id") ? line.set("id", json.get("id")) : line.put("id", number);
    }

    BadRow invalid(String key, String problem) {
        return new BadRow(number - 1, "\"" + key + "\" " + problem + ".");
    }
}
