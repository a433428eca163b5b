package dreamlog.pipeline.sources.exports;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.events.BadUsage;
import dreamlog.events.Failure;
import dreamlog.pipeline.home.Reporter;
import dreamlog.pipeline.home.TextFiles;
import dreamlog.projections.facts.Fact;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** One file or folder that a person has named. It can be read any number of times, and is never held in memory. */
public final class Export {

    private static final int MOST_RECORDS = 1_000_000;
    private static final int PARTS_OF_PROGRESS = 1000;

    /** Only a manifest has it. */
    private static final String LINKS = "data_files";

    /** Takes what an export holds. A source is the name of its format. */
    public interface Visitor {
        void conversation(String source, Conversation conversation);

        default void memory(String source, Recollection memory) {}

        default void skipped(Skip why) {}
    }

    private final Path path;
    private final List<ExportFormat> formats = ExportFormat.all();
    private int records;
    private int recognised;
    private boolean manifest;

    public Export(Path path) {
        this.path = path;
    }

    /** Returns why it is no export, if it is none. Throws {@link Failure} if it is broken or past a limit. */
    public Optional<String> read(Visitor visitor, Reporter reporter, String work) {
        if (!Files.isDirectory(path) && !Files.isRegularFile(path)) {
            throw new BadUsage(
                    Files.exists(path)
                            ? path + " can be read only once. Save it as a file first."
                            : "There is no file " + path + ". Check the path.");
        }
        try {
            return switch (Files.isDirectory(path) ? FileKind.ZIP : FileKind.of(path)) {
                case ZIP, JSON -> readRecords(visitor, reporter, work);
                case OTHER_ARCHIVE ->
                    Optional.of(path + " is an archive, but not a ZIP. Unpack it, and import the folder.");
                case OTHER ->
                    Optional.of(
                            path
                                    + " is neither an export nor plain text. Give the ZIP that you downloaded, or a text or Markdown list.");
                case TEXT -> readList(visitor);
            };
        } catch (IOException e) {
            throw Failure.ofFile("read", path, e);
        } finally {
            reporter.progress(work, 1, 1);
        }
    }

    private Optional<String> readList(Visitor visitor) {
        String name = path.toString().toLowerCase(Locale.ROOT);
        if (name.endsWith(".zip") || name.endsWith(".json")) {
            // As an error page is, that a browser saved in the export's place.
            return Optional.of(path + " is empty, or is not what its name says. Download the export again.");
        }
        String text = TextFiles.read(path, TextFiles.MIB).orElse("");
        visitor.memory(Fact.LIST, new Recollection("", path.toString(), true, null, text));
        return text.isBlank() ? Optional.of(path + " is empty. Check that it is the right file.") : Optional.empty();
    }

    private Optional<String> readRecords(Visitor visitor, Reporter reporter, String work) {
        records = 0;
        recognised = 0;
        List<String> fields = Stream.concat(
                        Stream.of(LINKS), formats.stream().flatMap(format -> format.fields().stream()))
                .toList();
        int opened = new ExportFiles(
                        name -> formats.stream().anyMatch(format -> format.opens(name)),
                        (json, ended) -> new JsonRecords(fields, record -> {
                                    ended.run();
                                    take(record, visitor);
                                })
                                .read(json),
                        share -> reporter.progress(work, (long) (share * PARTS_OF_PROGRESS), PARTS_OF_PROGRESS + 1))
                .read(path);
        if (recognised > 0) {
            return Optional.empty();
        }
        if (manifest) {
            return Optional.of(
                    path
                            + " only lists the files of a Claude export. Download them in your browser, from the links in it, then import conversations-000.zip and the others.");
        }
        return Optional.of(
                path
                        + (opened == 0
                                ? " holds no conversations.json, so it is no export of ChatGPT or Claude. To import a list of memories, name its file."
                                : " holds no conversation of ChatGPT or Claude. Give the ZIP that you downloaded, or its conversations.json."));
    }

    private void take(Optional<JsonNode> found, Visitor visitor) {
        if (++records > MOST_RECORDS) {
            throw new Failure(
                    path + " holds more than the limit of a million conversations. Check that it is the right file.");
        }
        if (found.isEmpty()) {
            recognised++;
            visitor.skipped(Skip.TOO_LARGE);
            return;
        }
        JsonNode record = found.get();
        manifest |= record.has(LINKS);
        formats.stream()
                .filter(format -> format.recognises(record))
                .findFirst()
                .ifPresentOrElse(
                        format -> {
                            recognised++;
                            Optional<Conversation> conversation = format.conversation(record);
                            conversation.ifPresent(one -> visitor.conversation(format.name(), one));
                            if (conversation.map(Conversation::caveat).isEmpty()) {
                                format.memories(record).forEach(memory -> visitor.memory(format.name(), memory));
                            }
                        },
                        () -> visitor.skipped(Skip.UNKNOWN));
    }
}
