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
import com.ibm.icu.text.CharsetDetector;
import dreamlog.events.BadUsage;
import dreamlog.events.EventJson;
import dreamlog.events.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** Reads files as people save them: any usual encoding and line ending, and JSON with comments or trailing commas. */
public final class TextFiles {
    public static final int MIB = 1 << 20;
    static final int MAX_NESTING = 100;
    static final int SAMPLE_BYTES = 65_536;
    static final Charset WESTERN = Charset.forName("windows-1252");

    /** The confidence that ICU gives to what it merely cannot rule out. */
    private static final int NO_EVIDENCE = 10;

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
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(maxBytes + 1);
            if (bytes.length > maxBytes) {
                throw tooLarge(file, maxBytes);
            }
            return Optional.of(decode(bytes));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        } catch (IOException e) {
            throw Failure.ofFile("read", file, e);
        }
    }

    private static String decode(byte[] bytes) {
        String text = new String(bytes, charsetOf(bytes));
        return text.startsWith("\uFEFF") ? text.substring(1) : text;
    }

    /** ICU tells the forms of Unicode apart by their structure. Among code pages it only guesses, so they are Windows-1252. */
    static Charset charsetOf(byte[] bytes) {
        return Arrays.stream(new CharsetDetector()
                        .setText(Arrays.copyOf(bytes, Math.min(bytes.length, SAMPLE_BYTES)))
                        .detectAll())
                .filter(match -> match.getName().startsWith("UTF") && match.getConfidence() > NO_EVIDENCE)
                .findFirst()
                .map(match -> Charset.forName(match.getName()))
                .orElse(WESTERN);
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
