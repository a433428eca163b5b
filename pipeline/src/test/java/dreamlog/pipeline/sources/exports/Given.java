package dreamlog.pipeline.sources.exports;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.io.TempDir;

/** Files in a temporary folder, and what an import finds in them. JSON is written with single quotes. */
abstract class Given {
    static final Instant NOW = Instant.parse("2026-12-01T00:00:00Z");

    /** 2026-01-01, at midnight. */
    static final long NEW_YEAR = 1_767_225_600;

    static final long DAY = 86_400;

    @TempDir
    Path folder;

    final List<String> warnings = new ArrayList<>();
    Selection selection = new Selection(Instant.EPOCH, NOW, "", false, text -> false);

    static byte[] json(String text) {
        return text.replace('\'', '"').getBytes(UTF_8);
    }

    Path file(String name, byte[] content) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.write(file, content);
    }

    static byte[] zip(Map<String, byte[]> entries) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, byte[]> entry : new TreeMap<>(entries).entrySet()) {
                zip.putNextEntry(new ZipEntry(entry.getKey()));
                zip.write(entry.getValue());
            }
        }
        return bytes.toByteArray();
    }

    /** A node of ChatGPT's. */
    static String node(String id, String parent, String role, Object time, String text) {
        return node(id, parent, role, time, "{'content_type': 'text', 'parts': ['" + text + "']}", "");
    }

    static String node(String id, String parent, String role, Object time, String content, String more) {
        return "'%s': {'id': '%s', 'parent': '%s', 'message': {'id': '%s', 'author': {'role': '%s'}, 'create_time': %s, 'content': %s%s}}"
                .formatted(id, id, parent, id, role, time, content, more);
    }

    static String chatGpt(String fields, String... nodes) {
        return "{'title': null, 'create_time': %d.25, %s 'mapping': {'root': {'id': 'root', 'parent': null, 'message': null}, %s}}"
                .formatted(NEW_YEAR, fields, String.join(", ", nodes));
    }

    static String saying(String words) {
        return chatGpt("", node(words, "root", "user", NEW_YEAR, words));
    }

    Survey survey(Path... files) {
        return new Survey(List.of(files), selection, warnings::add);
    }

    Survey survey(String... records) throws IOException {
        return survey(file("conversations.json", json("[" + String.join(",", records) + "]")));
    }

    /** The messages that would be copied, the oldest first. */
    static List<Said> said(Survey survey) {
        Map<Long, Said> all = new HashMap<>();
        survey.revisit((source, one) -> all.put(one.likeness(), one), warning -> {});
        return survey.messages().stream()
                .map(one -> requireNonNull(all.get(one.likeness())))
                .toList();
    }

    static List<String> words(Survey survey) {
        return said(survey).stream().map(Said::words).toList();
    }

    static List<String> days(Survey survey) {
        return said(survey).stream()
                .map(one -> LocalDate.ofInstant(one.at(), ZoneOffset.UTC).toString())
                .toList();
    }

    static List<String> memories(Survey survey) {
        return survey.memories().stream().map(Survey.Memory::text).toList();
    }
}
