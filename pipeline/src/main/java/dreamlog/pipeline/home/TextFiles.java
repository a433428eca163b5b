package dreamlog.pipeline.home;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.events.BadUsage;
import dreamlog.events.EventJson;
import dreamlog.events.Failure;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalInt;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;

/** Reads files as people save them: UTF-8 or what a byte order mark says, any line ending, and JSON with comments or trailing commas. */
public final class TextFiles {
    public static final int MIB = 1 << 20;
    static final int MAX_NESTING = 100;

    /** No text holds a NUL, so it can stand for bytes that the encoding does not allow. UTF-16 without its mark is full of them too. */
    private static final String UNDECODED = "\0";

    static final JsonFactory LENIENT = JsonFactory.builder()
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
        return readRoughly(file, maxBytes).map(text -> requireDecoded(text, file, 1));
    }

    /** For a file that is only searched or compared, where a byte that is no text does no harm. */
    public static Optional<String> readRoughly(Path file, int maxBytes) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(maxBytes + 1);
            if (bytes.length > maxBytes) {
                throw tooLarge(file, maxBytes);
            }
            return Optional.of(IOUtils.toString(decoding(new ByteArrayInputStream(bytes))));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        } catch (IOException e) {
            throw Failure.ofFile("read", file, e);
        }
    }

    static Reader decoding(InputStream bytes) throws IOException {
        BOMInputStream in = BOMInputStream.builder()
                .setInputStream(bytes)
                .setByteOrderMarks(
                        ByteOrderMark.UTF_8,
                        ByteOrderMark.UTF_16LE,
                        ByteOrderMark.UTF_16BE,
                        ByteOrderMark.UTF_32LE,
                        ByteOrderMark.UTF_32BE)
                .get();
        Charset charset = in.hasBOM() ? Charset.forName(in.getBOMCharsetName()) : UTF_8;
        return new InputStreamReader(
                in,
                charset.newDecoder().onMalformedInput(CodingErrorAction.REPLACE).replaceWith(UNDECODED));
    }

    static String requireDecoded(String text, Path file, int firstLine) {
        int bad = text.indexOf(UNDECODED);
        if (bad >= 0) {
            throw new Failure(file + ", line "
                    + (firstLine - 1 + text.substring(0, bad + 1).lines().count())
                    + ": this is not UTF-8, and no byte order mark says what it is. Save the file as UTF-8.");
        }
        return text;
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
        try (JsonParser parser = LENIENT.createParser(withUnixLines(text))) {
            if (parser.nextToken() == null) {
                return Optional.empty();
            }
            JsonNode value = EventJson.mapper().readTree(parser);
            if (parser.nextToken() != null) {
                throw new BadUsage(
                        file + ", line " + parser.currentTokenLocation().getLineNr()
                                + ": there is more after the end of the JSON. Remove it.");
            }
            return Optional.of(value);
        } catch (IOException e) {
            JsonLocation at = locationOf(e);
            throw new BadUsage(file + (at == null ? "" : ", line " + at.getLineNr() + ", column " + at.getColumnNr())
                    + ": " + causeOf(e));
        }
    }

    /** Where valid JSON gives a dotted key, whether nested or written with its dots, and in whatever case. The entries of a list count from 1. */
    static OptionalInt lineOfKey(String json, String key) {
        try (JsonParser parser = LENIENT.createParser(withUnixLines(json))) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                JsonStreamContext at =
                        token.isStructStart() ? parser.getParsingContext().getParent() : parser.getParsingContext();
                if (!at.inRoot() && !token.isStructEnd() && key.equalsIgnoreCase(dotted(at))) {
                    return OptionalInt.of(parser.currentTokenLocation().getLineNr());
                }
            }
            return OptionalInt.empty();
        } catch (IOException e) {
            return OptionalInt.empty();
        }
    }

    private static String dotted(JsonStreamContext at) {
        return (at.getParent().inRoot() ? "" : dotted(at.getParent()) + ".")
                + (at.inArray()
                        ? Integer.toString(at.getCurrentIndex() + 1)
                        : String.valueOf(at.getCurrentName()).strip());
    }

    static int lineOf(IOException fault) {
        JsonLocation at = locationOf(fault);
        return at == null ? 1 : at.getLineNr();
    }

    private static @Nullable JsonLocation locationOf(IOException fault) {
        return fault instanceof JsonProcessingException parsing ? parsing.getLocation() : null;
    }

    /** Jackson's own message would quote the text. */
    static String causeOf(IOException fault) {
        if (fault instanceof StreamConstraintsException) {
            return "a value is too long, or nested more than " + MAX_NESTING + " deep. Simplify it.";
        }
        return String.valueOf(fault.getMessage()).startsWith("Duplicate field")
                ? "a key is given twice. Keep one."
                : "this is not valid JSON. Look for a missing comma, quote or bracket.";
    }

    public static Failure tooLarge(Path file, long maxBytes) {
        return new Failure(file + " is over the limit of " + maxBytes / MIB + " MiB. Check that it is the right file.");
    }
}
