package dreamlog.pipeline.home;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.BadUsage;
import dreamlog.events.EventJson;
import dreamlog.events.Failure;
import dreamlog.projections.rendering.Json;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Reads files as people save them: any usual encoding and line ending, and JSON with comments or trailing commas. */
public final class TextFiles {
    public static final int MIB = 1 << 20;
    private static final int MAX_NESTING = 100;

    private static final JsonFactory LENIENT = JsonFactory.builder()
            .enable(
                    JsonReadFeature.ALLOW_JAVA_COMMENTS,
                    JsonReadFeature.ALLOW_YAML_COMMENTS,
                    JsonReadFeature.ALLOW_TRAILING_COMMA,
                    JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS,
                    JsonReadFeature.ALLOW_LEADING_DECIMAL_POINT_FOR_NUMBERS,
                    JsonReadFeature.ALLOW_LEADING_PLUS_SIGN_FOR_NUMBERS,
                    JsonReadFeature.ALLOW_SINGLE_QUOTES)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .streamReadConstraints(
                    StreamReadConstraints.builder().maxNestingDepth(MAX_NESTING).build())
            .build();

    private TextFiles() {}

    /** Empty if there is no such file. Line endings come back as they are. */
    public static Optional<String> read(Path file, int maxBytes) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(maxBytes + 1);
            if (bytes.length > maxBytes) {
                throw new Failure(
                        file + " is over the limit of " + maxBytes / MIB + " MiB. Check that it is the right file.");
            }
            return Optional.of(decode(bytes));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        } catch (IOException e) {
            throw Failure.ofFile("read", file, e);
        }
    }

    public static String decode(byte[] bytes) {
        String text;
        if (bytes.length >= 2 && ((bytes[0] == -1 && bytes[1] == -2) || (bytes[0] != 0 && bytes[1] == 0))) {
            text = new String(bytes, StandardCharsets.UTF_16LE);
        } else if (bytes.length >= 2 && ((bytes[0] == -2 && bytes[1] == -1) || (bytes[0] == 0 && bytes[1] != 0))) {
            text = new String(bytes, StandardCharsets.UTF_16BE);
        } else {
            text = new String(bytes, UTF_8);
            // A stray byte in UTF-8 costs one character; only a file that is mostly not UTF-8 is an old Windows one.
            long broken = text.indexOf('\uFFFD') < 0
                    ? 0
                    : text.chars().filter(c -> c == '\uFFFD').count();
            if (broken > 0 && broken > text.chars().filter(c -> c > 0x7f).count() - broken) {
                text = new String(bytes, Charset.forName("windows-1252"));
            }
        }
        return text.startsWith("\uFEFF") ? text.substring(1) : text;
    }

    public static String withUnixLines(String text) {
        return text.replace("\r\n", "\n").replace('\r', '\n');
    }

    /** As it will come back from the log: a lone surrogate has no UTF-8 form. */
    public static String wellFormed(String text) {
        return new String(text.getBytes(UTF_8), UTF_8);
    }

    /** One value, or none for a text of only blanks and comments. */
    public static Optional<JsonNode> json(String text, Path file) {
        List<Row> values = jsonValues(text, file);
        if (values.size() > 1) {
            throw new BadUsage(
                    file + ", line " + values.get(1).line() + ": there is more after the end of the JSON. Remove it.");
        }
        return values.stream().map(Row::value).findAny();
    }

    /** A value of a JSON Lines file with the line on which it starts. */
    public record Row(int line, JsonNode value) {
        /** The row with its keys trimmed and in lower case, as a spreadsheet's headings seldom are. */
        public JsonNode withPlainKeys() {
            ObjectNode plain = Json.object();
            value.properties()
                    .forEach(member -> plain.set(member.getKey().strip().toLowerCase(Locale.ROOT), member.getValue()));
            return plain;
        }
    }

    /** JSON Lines, or the same rows as one array or spread over several lines. */
    public static List<Row> jsonRows(Path file, int maxBytes) {
        String text =
                read(file, maxBytes).orElseThrow(() -> new BadUsage("There is no file " + file + ". Check the path."));
        List<Row> rows = jsonValues(text, file);
        if (rows.size() == 1 && rows.get(0).value().isArray()) {
            return rows.get(0)
                    .value()
                    .valueStream()
                    .map(value -> new Row(rows.get(0).line(), value))
                    .toList();
        }
        return rows;
    }

    private static List<Row> jsonValues(String text, Path file) {
        List<Row> rows = new ArrayList<>();
        int line = 1;
        try (JsonParser parser = LENIENT.createParser(withUnixLines(text).replace("\n\uFEFF", "\n"))) {
            while (parser.nextToken() != null) {
                line = parser.currentTokenLocation().getLineNr();
                rows.add(new Row(line, EventJson.mapper().readTree(parser)));
            }
            return rows;
        } catch (IOException e) {
            // Jackson's own message would quote the text.
            JsonLocation at = e instanceof JsonProcessingException parsing ? parsing.getLocation() : null;
            String cause = "this is not valid JSON. Look for a missing comma, quote or bracket.";
            if (e instanceof StreamConstraintsException) {
                cause = "a value is too long, or nested more than " + MAX_NESTING + " deep. Simplify it.";
            } else if (String.valueOf(e.getMessage()).startsWith("Duplicate field")) {
                cause = "a key is given twice. Keep one.";
            }
            throw new BadUsage(file + ", line " + (at == null ? line : at.getLineNr() + ", column " + at.getColumnNr())
                    + ": " + cause);
        }
    }
}
