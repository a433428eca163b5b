package dreamlog.ops.sample;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.projections.rendering.Json;
import java.time.Instant;

/** Conversations as ChatGPT exports them. */
public final class SampleExport {
    private final ObjectNode conversation = Json.object();
    private final ObjectNode mapping = conversation.putObject("mapping");
    private final String id;
    private String last = "root";

    public SampleExport(String id, Instant began) {
        this.id = id;
        conversation
                .put("conversation_id", id)
                .put("title", "A chat")
                .put("create_time", began.toEpochMilli() / 1000.0);
        mapping.putObject(last).put("id", last).putNull("parent").putNull("message");
    }

    public SampleExport user(String text, Instant at) {
        return add("user", text, at);
    }

    public SampleExport assistant(String text, Instant at) {
        return add("assistant", text, at);
    }

    public SampleExport tool(String text, Instant at) {
        return add("tool", text, at);
    }

    /** The next message replaces the last one, as after an edit. */
    public SampleExport back() {
        last = mapping.path(last).path("parent").asText();
        return this;
    }

    /** A write to ChatGPT's own memory. */
    public SampleExport remembers(String text, Instant at) {
        assistant(text, at);
        mapping.withObjectProperty(last).withObjectProperty("message").put("recipient", "bio");
        return this;
    }

    private SampleExport add(String role, String text, Instant at) {
        String node = id + "-" + mapping.size();
        ObjectNode message =
                mapping.putObject(node).put("id", node).put("parent", last).putObject("message");
        message.put("id", node)
                .put("create_time", at.toEpochMilli() / 1000.0)
                .put("recipient", "all")
                .put("status", "finished_successfully");
        message.putObject("author").put("role", role).putNull("name");
        message.putObject("content")
                .put("content_type", "text")
                .putArray("parts")
                .add(text);
        message.putObject("metadata").put("request_id", node).put("timestamp_", "absolute");
        last = node;
        return this;
    }

    public ObjectNode json() {
        return conversation.put("current_node", last);
    }
}
