package dreamlog.pipeline.home;

import dreamlog.events.Failure;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Streams a file of people's words line by line, so that one huge line costs only itself. */
public final class TextLines {
    private static final long MAX_FILE_CHARS = 256L * TextFiles.MIB;

    /** No text holds this non-character, so it can stand for bytes that the encoding does not allow. */
    private static final String UNDECODED = "\uFFFF";

    /** Western words have an accent here and there. Another code page gives a run of them, and UTF-8 these pairs. */
    private static final Pattern NOT_WESTERN = Pattern.compile("\\P{ASCII}{4}|[ÂÃ]\\P{ASCII}|â€");

    private final Path file;
    private final int maxLength;
    private final Charset charset;
    private final Consumer<Line> visitor;
    private final StringBuilder pending = new StringBuilder();
    private int length;
    private int number;

    /**
     * A line without its ending.
     *
     * @param skipped the length of a line over the limit, whose text is then empty; else 0
     */
    public record Line(int number, String text, int skipped) {}

    private TextLines(Path file, int maxLength, Charset charset, Consumer<Line> visitor) {
        this.file = file;
        this.maxLength = maxLength;
        this.charset = charset;
        this.visitor = visitor;
    }

    /**
     * Returns false if there is no such file.
     *
     * @param maxLength of a line, in UTF-16 units
     */
    public static boolean visit(Path file, int maxLength, Consumer<Line> visitor) {
        try (InputStream in = new BufferedInputStream(Files.newInputStream(file))) {
            in.mark(TextFiles.SAMPLE_BYTES);
            Charset charset = TextFiles.charsetOf(in.readNBytes(TextFiles.SAMPLE_BYTES));
            in.reset();
            new TextLines(file, maxLength, charset, visitor)
                    .split(new InputStreamReader(
                            in,
                            charset.newDecoder()
                                    .onMalformedInput(CodingErrorAction.REPLACE)
                                    .onUnmappableCharacter(CodingErrorAction.REPLACE)
                                    .replaceWith(UNDECODED)));
            return true;
        } catch (NoSuchFileException e) {
            return false;
        } catch (IOException e) {
            throw Failure.ofFile("read", file, e);
        }
    }

    private void split(Reader reader) throws IOException {
        char[] chunk = new char[8192];
        char previous = 0;
        long total = 0;
        for (int count = reader.read(chunk); count >= 0; count = reader.read(chunk)) {
            total += count;
            if (total > MAX_FILE_CHARS) {
                throw TextFiles.tooLarge(file, MAX_FILE_CHARS);
            }
            for (int i = 0; i < count; i++) {
                char c = chunk[i];
                if (c == '\r' || (c == '\n' && previous != '\r')) {
                    endLine();
                } else if (c != '\n' && ++length <= maxLength) {
                    pending.append(c);
                }
                previous = c;
            }
        }
        if (length > 0) {
            endLine();
        }
    }

    private void endLine() {
        number++;
        visitor.accept(length > maxLength ? new Line(number, "", length) : new Line(number, decoded(), 0));
        pending.setLength(0);
        length = 0;
    }

    private String decoded() {
        String text = pending.toString();
        if (text.contains(UNDECODED)
                || (charset.equals(TextFiles.WESTERN)
                        && NOT_WESTERN.matcher(text).find())) {
            throw new Failure(file + ", line " + number
                    + ": the encoding is mixed, or is not UTF-8, UTF-16 or Windows-1252. Save the file as UTF-8.");
        }
        // Files that were joined have a mark at the start of each.
        return text.startsWith("\uFEFF") ? text.substring(1) : text;
    }
}
