package dreamlog.pipeline.sources.exports;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.pipeline.sources.exports.Turn.Speaker;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** ChatGPT's export: conversations as trees of nodes, with its memory and the custom instructions scattered among them. */
final class ChatGptFormat extends ExportFormat {
    private static final Pattern CITATION =
            Pattern.compile("【[^】]{0,200}】|\uE200[^\uE201]{0,500}\uE201|[\uE200-\uE2FF]");
    private static final int END_OF_AN_ANSWER = 600;
    private static final Set<String> SPEECH = Set.of("text", "multimodal_text");

    ChatGptFormat() {
        super(
                "ChatGPT",
                "conversations(-?\\d+)?",
                List.of(
                        "conversation_id",
                        "title",
                        "create_time",
                        "current_node",
                        "is_do_not_remember",
                        "gizmo_id",
                        "mapping.*.parent"),
                "mapping.*.message",
                List.of(
                        "id",
                        "author.role",
                        "create_time",
                        "recipient",
                        "content.content_type",
                        "content.parts.content_type",
                        "content.parts.text",
                        "content.user_profile",
                        "content.user_instructions",
                        "content.model_set_context",
                        "metadata.is_visually_hidden_from_conversation",
                        "metadata.is_user_system_message",
                        "metadata.user_context_message_data.*"));
    }

    /** An empty conversation has no mapping. */
    @Override
    boolean recognises(JsonNode record) {
        return record.has("mapping")
                || (record.has("create_time") && (record.has("title") || record.has("current_node")));
    }

    @Override
    Optional<Conversation> conversation(JsonNode record) {
        Branches tree = new Branches();
        record.path("mapping").properties().forEach(node -> {
            JsonNode message = node.getValue().path("message");
            tree.add(
                    node.getKey(),
                    node.getValue().path("parent").asText(""),
                    message.isObject() ? turn(node.getKey(), message) : null);
        });
        return Optional.of(tree.endingIn(
                record.path("current_node").asText(""), "", Stamps.of(record.path("create_time")), caveat(record)));
    }

    /** A project has a gizmo too, and is the person's ordinary work. */
    private static @Nullable Skip caveat(JsonNode record) {
        String gizmo = record.path("gizmo_id").asText("");
        if (record.path("is_do_not_remember").asBoolean()) {
            return Skip.NOT_TO_REMEMBER;
        }
        return gizmo.isEmpty() || gizmo.startsWith("g-p-") ? null : Skip.CUSTOM_GPT;
    }

    private static Turn turn(String node, JsonNode message) {
        Speaker speaker = speakerOf(message);
        String text = switch (speaker) {
            case PERSON -> textOf(message);
            case ASSISTANT -> endWithoutCitations(textOf(message));
            case MACHINE, UNKNOWN -> "";
        };
        return new Turn(message.path("id").asText(node), speaker, Stamps.of(message.path("create_time")), text);
    }

    /** Answers are most of an export, and only a question at the end of one is ever kept. */
    private static String endWithoutCitations(String answer) {
        String end = answer.substring(Math.max(0, answer.length() - END_OF_AN_ANSWER));
        return end.indexOf('?') < 0 && end.indexOf('？') < 0
                ? end
                : CITATION.matcher(end).replaceAll("");
    }

    private static Speaker speakerOf(JsonNode message) {
        String type = message.path("content").path("content_type").asText("");
        JsonNode flags = message.path("metadata");
        boolean hidden = flags.path("is_visually_hidden_from_conversation").asBoolean()
                || flags.path("is_user_system_message").asBoolean()
                || type.equals("user_editable_context");
        return switch (message.path("author").path("role").asText("")) {
            case "user" -> hidden ? Speaker.MACHINE : SPEECH.contains(type) ? Speaker.PERSON : Speaker.UNKNOWN;
            case "assistant" ->
                !hidden
                                && SPEECH.contains(type)
                                && message.path("recipient").asText("all").equals("all")
                        ? Speaker.ASSISTANT
                        : Speaker.MACHINE;
            case "system", "tool" -> Speaker.MACHINE;
            default -> Speaker.UNKNOWN;
        };
    }

    /** A voice chat keeps its words in parts of their own. */
    private static String textOf(JsonNode message) {
        return message.path("content")
                .path("parts")
                .valueStream()
                .map(part ->
                        part.path("content_type").asText("").equals("audio_transcription") ? part.path("text") : part)
                .filter(JsonNode::isTextual)
                .map(JsonNode::asText)
                .collect(Collectors.joining("\n"));
    }

    @Override
    List<Recollection> memories(JsonNode record) {
        List<Recollection> found = new ArrayList<>();
        for (JsonNode node : record.path("mapping")) {
            JsonNode message = node.path("message");
            JsonNode content = message.path("content");
            JsonNode time =
                    message.hasNonNull("create_time") ? message.path("create_time") : record.path("create_time");
            JsonNode bare = message.path("metadata").path("user_context_message_data");
            if (bare.isObject() || content.has("user_profile") || content.has("user_instructions")) {
                String text = bare.isObject()
                        ? bare.path("about_user_message").asText("") + "\n#\n"
                                + bare.path("about_model_message").asText("")
                        : fenced(content.path("user_profile")) + "\n#\n" + fenced(content.path("user_instructions"));
                found.add(new Recollection("", "instructions", true, Stamps.of(time), text));
            } else if (!content.path("model_set_context").asText("").isBlank()) {
                found.add(new Recollection(
                        "",
                        "memory",
                        true,
                        Stamps.of(time),
                        content.path("model_set_context").asText()));
            } else if (message.path("recipient").asText("").equals("bio")
                    && !textOf(message).startsWith("Forget")) {
                found.add(new Recollection("", "memory", false, Stamps.of(time), textOf(message)));
            }
        }
        return found;
    }

    /** The person's own text stands in a code fence inside the boilerplate. */
    private static String fenced(JsonNode wrapped) {
        String text = wrapped.asText("");
        int start = text.indexOf("```") + 3;
        int end = text.lastIndexOf("```");
        return end < start ? text : text.substring(start, end);
    }
}
