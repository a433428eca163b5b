package dreamlog.ops.past;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.EventJson;
import dreamlog.events.Recorded;
import dreamlog.events.SessionEvent.MessageReceived;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.text.Excerpts;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;

/** An event as one line, for {@code log} and {@code tail}. Events hold no text. */
public final class EventLines {
    private EventLines() {}

    public static ObjectNode json(Recorded recorded) {
        ObjectNode line = Json.object().put("seq", recorded.seq()).put("type", EventJson.typeOf(recorded.event()));
        line.setAll(EventJson.mapper().<ObjectNode>valueToTree(recorded.event()));
        if (line.path("at").isNumber()) {
            line.put("at", Json.stamp(Instant.ofEpochMilli(line.path("at").asLong())));
        }
        if (recorded.event() instanceof MessageReceived received) {
            line.put("message_id", received.row());
        }
        return line;
    }

    /** The short fields only. */
    public static String plain(ObjectNode line) {
        StringBuilder text = new StringBuilder(String.format(
                Locale.ROOT,
                "%7d  %-22s",
                line.path("seq").asLong(),
                line.path("type").asText()));
        for (Map.Entry<String, JsonNode> field : line.properties()) {
            JsonNode value = field.getKey().equals("chat") && field.getValue().isObject()
                    ? field.getValue().path("id")
                    : field.getValue();
            if (!field.getKey()
                    .matches(
                            "seq|type|texts?|row|name|.*[dD]igest|fingerprint|identity|generation|createdAt|storedAt|lastRowAt|provisional")) {
                String shown = value.isArray() ? Integer.toString(value.size()) : value.asText("");
                text.append(shown.isEmpty() ? "" : " " + field.getKey() + "=" + Excerpts.oneLine(shown));
            }
        }
        return text.toString().stripTrailing();
    }
}
