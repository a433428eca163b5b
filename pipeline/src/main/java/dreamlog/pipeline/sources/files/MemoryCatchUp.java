package dreamlog.pipeline.sources.files;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dreamlog.events.Failure;
import dreamlog.events.FileEvent.Entry;
import dreamlog.events.FileEvent.MemoryChanged;
import dreamlog.events.FileEvent.MemoryFile;
import dreamlog.events.FileEvent.PendingWrite;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.TextFiles;
import dreamlog.pipeline.home.Times;
import dreamlog.pipeline.journal.Journal;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.settings.Setting;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Records the memory files and the writes that await approval whenever they have changed. */
public final class MemoryCatchUp {
    private static final int MAX_QUEUED = 5000;

    private MemoryCatchUp() {}

    /** One operation that awaits approval, with the id of its record. */
    public record Queued(
            String id, int record, @Nullable Instant createdAt, String target, String content, String oldText) {}

    public static void run(Context context, Journal journal) {
        List<MemoryFiles.OnDisk> files = MemoryFiles.read(context);
        List<Queued> queue = queue(context);
        Optional<MemoryChanged> last = journal.ledger().memory().current();
        Stream<Entry> known = last.stream()
                .flatMap(memory -> Stream.concat(
                        memory.files().stream().flatMap(file -> file.entries().stream()),
                        memory.pending().stream()
                                .flatMap(write -> Stream.of(write.content(), write.oldText()))
                                .filter(Objects::nonNull)));
        Predicate<MemoryChanged> unchanged = now -> last.filter(before ->
                        before.files().equals(now.files()) && before.pending().equals(now.pending()))
                .isPresent();
        new EntryCopier(journal, known)
                .appendUnless(
                        unchanged,
                        seal -> new MemoryChanged(
                                context.now(),
                                files.stream()
                                        .map(file -> new MemoryFile(
                                                file.path(),
                                                file.target(),
                                                file.exists(),
                                                file.chars(),
                                                file.entries().stream()
                                                        .map(seal)
                                                        .toList()))
                                        .toList(),
                                queue.stream()
                                        .map(write -> new PendingWrite(
                                                write.record(),
                                                write.createdAt(),
                                                write.target(),
                                                write.content().isEmpty() ? null : seal.apply(write.content()),
                                                write.oldText().isEmpty() ? null : seal.apply(write.oldText())))
                                        .toList()));
    }

    /** The files of the writes that await approval. */
    public static List<Path> queuedFiles(Context context) {
        Path folder = context.path(Setting.PENDING_DIR);
        return Arrays.stream(Objects.requireNonNullElse(folder.toFile().list(), new String[0]))
                .filter(name -> name.endsWith(".json"))
                .sorted()
                .map(folder::resolve)
                .toList();
    }

    public static List<Queued> queue(Context context) {
        List<Path> files = queuedFiles(context);
        List<Queued> queue = new ArrayList<>();
        for (int record = 0; record < files.size() && queue.size() < MAX_QUEUED; record++) {
            Path file = files.get(record);
            try {
                JsonNode json = TextFiles.read(file, TextFiles.MIB)
                        .flatMap(text -> TextFiles.json(text, file))
                        .orElse(MissingNode.getInstance());
                JsonNode payload = json.path("payload");
                Instant createdAt =
                        Times.parse(json.path("created_at").asText()).orElse(null);
                for (JsonNode write : payload.has("operations")
                        ? payload.path("operations")
                        : Json.array().add(payload)) {
                    String target =
                            write.path("target").asText(payload.path("target").asText("memory"));
                    String content =
                            text(write, "content").isEmpty() ? text(write, "new_text") : text(write, "content");
                    if (write.isObject()) {
                        queue.add(new Queued(
                                file.getFileName().toString().replaceFirst("\\.json$", ""),
                                record,
                                createdAt,
                                target.equals("user") ? target : "memory",
                                content,
                                text(write, "old_text")));
                    }
                }
            } catch (Failure e) {
                context.reporter().warn(e.getMessage() + " This queued write is skipped.");
            }
        }
        return queue;
    }

    private static String text(JsonNode write, String key) {
        return TextFiles.wellFormed(write.path(key).asText("")).strip();
    }
}
