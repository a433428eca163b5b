package dreamlog.pipeline.sources.exports;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dreamlog.projections.rendering.Json;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Streams the records of a JSON file: the items of an array, those under {@code conversations}, or bare objects. Only
 * one is in memory at a time, and of that only the wanted fields.
 */
final class JsonRecords {
    static final int MOST_NESTING = 200;
    static final int LONGEST_STRING = 20_000_000;

    /** Of a longer text only the ends are kept, since only they can be typed words. */
    private static final int LONGEST_WHOLE = 200_000;

    private static final int END = 3000;

    /** What one record may weigh, in characters. */
    private static final int MOST_WEIGHT = 40_000_000;

    private static final int WEIGHT_OF_A_VALUE = 80;

    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(
                    JsonReadFeature.ALLOW_JAVA_COMMENTS,
                    JsonReadFeature.ALLOW_TRAILING_COMMA,
                    JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            // Most keys of an export are ids that never come again.
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
            .disable(StreamReadFeature.AUTO_CLOSE_SOURCE)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(MOST_NESTING)
                    .maxStringLength(LONGEST_STRING)
                    .build())
            .build();

    /** The wanted keys of an object. A list is of the same shape as its items. */
    private record Shape(Map<String, Shape> keys) {}

    private final Shape wanted = new Shape(new HashMap<>());
    private final Consumer<Optional<JsonNode>> records;
    private long weight;

    /** @param records is given nothing in the place of a record that is too large */
    JsonRecords(List<String> fields, Consumer<Optional<JsonNode>> records) {
        this.records = records;
        for (String field : fields) {
            Shape shape = wanted;
            for (String key : field.split("\\.", -1)) {
                shape = shape.keys().computeIfAbsent(key, first -> new Shape(new HashMap<>()));
            }
        }
    }

    void read(InputStream bytes) throws IOException {
        try (JsonParser in = JSON.createParser(bytes)) {
            for (JsonToken token = in.nextToken(); token != null; token = in.nextToken()) {
                if (token == JsonToken.START_ARRAY) {
                    items(in);
                } else {
                    record(in);
                }
            }
        }
    }

    private void items(JsonParser in) throws IOException {
        while (in.nextToken() != JsonToken.END_ARRAY) {
            record(in);
        }
    }

    private void record(JsonParser in) throws IOException {
        weight = 0;
        ObjectNode record = Json.object();
        boolean wrapper = false;
        boolean object = in.isExpectedStartObjectToken();
        for (String key = object ? in.nextFieldName() : null; key != null; key = in.nextFieldName()) {
            if (in.nextToken() == JsonToken.START_ARRAY && key.equals("conversations")) {
                wrapper = true;
                items(in);
            } else {
                member(in, key, wanted, record);
            }
        }
        in.skipChildren();
        if (!wrapper) {
            records.accept(weight > MOST_WEIGHT ? Optional.empty() : Optional.of(record));
        }
    }

    private void member(JsonParser in, String key, Shape shape, ObjectNode into) throws IOException {
        Shape inner = shape.keys().getOrDefault(key, shape.keys().get("*"));
        if (inner == null || weight > MOST_WEIGHT) {
            in.skipChildren();
        } else {
            weight += key.length();
            into.set(key, value(in, inner));
        }
    }

    private JsonNode value(JsonParser in, Shape shape) throws IOException {
        weight += WEIGHT_OF_A_VALUE;
        return switch (in.currentToken()) {
            case START_OBJECT -> object(in, shape);
            case START_ARRAY -> array(in, shape);
            case VALUE_STRING -> TextNode.valueOf(text(in));
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> DoubleNode.valueOf(in.getDoubleValue());
            case VALUE_TRUE, VALUE_FALSE -> BooleanNode.valueOf(in.getBooleanValue());
            default -> NullNode.getInstance();
        };
    }

    private ObjectNode object(JsonParser in, Shape shape) throws IOException {
        ObjectNode object = Json.object();
        for (String key = in.nextFieldName(); key != null; key = in.nextFieldName()) {
            in.nextToken();
            member(in, key, shape, object);
        }
        return object;
    }

    private ArrayNode array(JsonParser in, Shape shape) throws IOException {
        ArrayNode array = Json.array();
        while (in.nextToken() != JsonToken.END_ARRAY) {
            if (weight > MOST_WEIGHT) {
                in.skipChildren();
            } else {
                array.add(value(in, shape));
            }
        }
        return array;
    }

    private String text(JsonParser in) throws IOException {
        int length = in.getTextLength();
        weight += length > LONGEST_WHOLE ? 2 * END : length;
        if (length <= LONGEST_WHOLE) {
            return in.getText();
        }
        char[] all = in.getTextCharacters();
        int start = in.getTextOffset();
        // With the middle gone, a fence would close in the wrong place.
        return (new String(all, start, END) + " " + new String(all, start + length - END, END)).replace("```", "");
    }
}
