package dreamlog.projections.language;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** Reads the files of the language folders: lines of {@code head: item, item}, with # for comments. */
final class ListFile {
    /** The head is empty when the line has no colon. */
    record Line(String head, String body) {}

    private ListFile() {}

    /** A missing file is an empty list, because every file of a folder is optional. */
    static List<String> lines(String path) {
        try (InputStream in = ListFile.class.getResourceAsStream(path)) {
            List<String> lines = new ArrayList<>();
            if (in != null) {
                for (String line : split(new String(in.readAllBytes(), StandardCharsets.UTF_8), '\n')) {
                    if (!line.startsWith("#")) {
                        lines.add(line);
                    }
                }
            }
            return lines;
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot read the word list " + path, e);
        }
    }

    static List<Line> entries(String path) {
        List<Line> entries = new ArrayList<>();
        for (String line : lines(path)) {
            int colon = line.indexOf(':');
            entries.add(new Line(
                    line.substring(0, Math.max(colon, 0)).strip(),
                    line.substring(colon + 1).strip()));
        }
        return entries;
    }

    static List<String> split(String text, char separator) {
        List<String> parts = new ArrayList<>();
        for (int start = 0; start < text.length(); ) {
            int found = text.indexOf(separator, start);
            int end = found < 0 ? text.length() : found;
            String part = text.substring(start, end).strip();
            if (!part.isEmpty()) {
                parts.add(part);
            }
            start = end + 1;
        }
        return parts;
    }
}
