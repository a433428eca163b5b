package dreamlog.pipeline.home;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.BadUsage;
import dreamlog.events.EventJson;
import dreamlog.projections.rendering.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads JSON Lines, or the same rows as one array or spread over several lines. A bad line costs only itself. */
public final class JsonRows {
    private static final int MAX_LINE_BYTES = 16 * TextFiles.MIB;
    private static final int MAX_TOTAL = 64 * TextFiles.MIB;

    /** What is left of an array around a row that stands on a line of its own. */
    private static final Pattern ARRAY_MARKS = Pattern.compile("^\\s*\\[(?=\\s*(?:\\{|$))|^\\s*],?\\s*$");

    private JsonRows() {}

    /**
     * A row with the line on which it starts.
     *
     * @param fault why the line could not be read, with the next step; its value is then missing
     */
    public record Row(int line, JsonNode value, @Nullable String fault) {
        /** The row with its keys trimmed and in lower case, as a spreadsheet's headings seldom are. */
        public JsonNode withPlainKeys() {
            ObjectNode plain = Json.object();
            value.properties()
                    .forEach(member -> plain.set(member.getKey().strip().toLowerCase(Locale.ROOT), member.getValue()));
            return plain;
        }
    }

    public static List<Row> read(Path file) {
        StringBuilder text = new StringBuilder();
        List<Row> rows = new ArrayList<>();
        boolean exists = TextLines.visit(file, MAX_LINE_BYTES, line -> {
            if (line.skipped() > 0) {
                rows.add(bad(line.number(), "it is over " + MAX_LINE_BYTES / TextFiles.MIB + " MiB. Shorten it."));
            }
            // A code fence comes along when rows are copied from a chat.
            text.append(line.text().startsWith("```") ? "" : line.text()).append('\n');
            if (text.length() > MAX_TOTAL) {
                throw TextFiles.tooLarge(file, MAX_TOTAL);
            }
        });
        if (!exists) {
            throw new BadUsage("There is no file " + file + ". Check the path.");
        }
        rows.addAll(parse(text.toString()));
        rows.sort((one, other) -> Integer.compare(one.line(), other.line()));
        return rows;
    }

    private static List<Row> parse(String text) {
        try {
            return values(text, 0);
        } catch (IOException whole) {
            List<Row> rows = lineByLine(text);
            // In rows that span several lines, only the parser knows where the one mistake is.
            return rows.stream().anyMatch(row -> row.value().isObject())
                    ? rows
                    : List.of(bad(TextFiles.lineOf(whole), TextFiles.causeOf(whole)));
        }
    }

    private static List<Row> lineByLine(String text) {
        List<Row> rows = new ArrayList<>();
        int before = 0;
        for (String line : text.lines().toList()) {
            String bare = ARRAY_MARKS.matcher(line).replaceFirst("").strip();
            boolean separated = bare.endsWith(",") || bare.endsWith("}]");
            try {
                rows.addAll(values(separated ? bare.substring(0, bare.length() - 1) : bare, before));
            } catch (IOException e) {
                rows.add(bad(before + 1, TextFiles.causeOf(e)));
            }
            before++;
        }
        return rows;
    }

    private static List<Row> values(String text, int linesBefore) throws IOException {
        List<Row> rows = new ArrayList<>();
        try (JsonParser parser = TextFiles.LENIENT.createParser(text)) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                if (token != JsonToken.START_ARRAY && token != JsonToken.END_ARRAY) {
                    int line = linesBefore + parser.currentTokenLocation().getLineNr();
                    JsonNode value = EventJson.mapper().readTree(parser);
                    rows.add(
                            value.isObject()
                                    ? new Row(line, value, null)
                                    : bad(line, "a row must be a JSON object. Put it in { }."));
                }
            }
        }
        return rows;
    }

    private static Row bad(int line, String fault) {
        return new Row(line, MissingNode.getInstance(), fault);
    }
}
