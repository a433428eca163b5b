package dreamlog.pipeline.sources.exports;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.pipeline.sources.exports.Turn.Speaker;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The export of claude.ai: conversations as lists of messages, with parents only in newer ones, and a file of memories. */
final class ClaudeFormat extends ExportFormat {
    private static final String PARENT = "parent_message_uuid";

    ClaudeFormat() {
        super(
                "Claude",
                "conversations(-?\\d+)?|memories(/[^/.]+)?",
                List.of(
                        "created_at",
                        "account.uuid",
                        "current_leaf_message_uuid",
                        "account_uuid",
                        "conversations_memory",
                        "project_memories.*",
                        "memory_files.path",
                        "memory_files.content",
                        "memory_files.updated_at"),
                "chat_messages",
                List.of("uuid", "sender", "created_at", "text", "content.type", "content.text", PARENT));
    }

    @Override
    boolean recognises(JsonNode record) {
        return Stream.of("chat_messages", "conversations_memory", "project_memories", "memory_files")
                .anyMatch(record::has);
    }

    @Override
    Optional<Conversation> conversation(JsonNode record) {
        if (!record.has("chat_messages")) {
            return Optional.empty();
        }
        List<JsonNode> messages = record.path("chat_messages").valueStream().toList();
        Set<String> ids = messages.stream()
                .map(message -> message.path("uuid").asText("?"))
                .collect(Collectors.toSet());
        String account = record.path("account").path("uuid").asText("");
        Instant began = Stamps.of(record.path("created_at"));
        if (messages.stream()
                .noneMatch(message -> ids.contains(message.path(PARENT).asText("")))) {
            return Optional.of(flat(messages.stream().map(ClaudeFormat::turn).toList(), account, began));
        }
        Branches tree = new Branches();
        String before = "";
        for (JsonNode message : messages) {
            String id = message.path("uuid").asText(before + "+");
            // Messages from before parents were kept follow one another.
            tree.add(id, message.has(PARENT) ? message.path(PARENT).asText("") : before, turn(message));
            before = id;
        }
        return Optional.of(
                tree.endingIn(record.path("current_leaf_message_uuid").asText(""), account, began, null));
    }

    /** All versions of an edited message lie in the one list, in a row. A failed reply looks the same. */
    private static Conversation flat(List<Turn> all, String account, @Nullable Instant began) {
        Map<Boolean, List<Turn>> replaced = IntStream.range(0, all.size())
                .boxed()
                .collect(Collectors.partitioningBy(
                        at -> at + 1 < all.size()
                                && all.get(at).speaker() == Speaker.PERSON
                                && all.get(at + 1).speaker() == Speaker.PERSON,
                        Collectors.mapping(all::get, Collectors.toList())));
        return new Conversation(
                account, began, requireNonNull(replaced.get(false)), requireNonNull(replaced.get(true)), null);
    }

    /** The message's own text is a flattened copy of its blocks. */
    private static Turn turn(JsonNode message) {
        List<String> blocks = message.path("content")
                .valueStream()
                .filter(block -> block.path("type").asText("").equals("text"))
                .map(block -> block.path("text").asText(""))
                .toList();
        Speaker speaker = switch (message.path("sender").asText("")) {
            case "human" -> Speaker.PERSON;
            case "assistant" -> Speaker.ASSISTANT;
            default -> Speaker.UNKNOWN;
        };
        return new Turn(
                message.path("uuid").asText(""),
                speaker,
                Stamps.of(message.path("created_at")),
                blocks.isEmpty() ? message.path("text").asText("") : String.join("\n", blocks));
    }

    @Override
    List<Recollection> memories(JsonNode record) {
        String account = record.path("account_uuid").asText("");
        List<Recollection> found = new ArrayList<>();
        if (record.hasNonNull("conversations_memory")) {
            found.add(new Recollection(
                    account,
                    "memory",
                    true,
                    null,
                    record.path("conversations_memory").asText("")));
        }
        record.path("project_memories")
                .properties()
                .forEach(project -> found.add(new Recollection(
                        account,
                        project.getKey(),
                        true,
                        null,
                        project.getValue().asText(""))));
        record.path("memory_files")
                .forEach(file -> found.add(new Recollection(
                        account,
                        file.path("path").asText(""),
                        file.has("path"),
                        Stamps.of(file.path("updated_at")),
                        file.path("content").asText(""))));
        return found;
    }
}
