package dreamlog.pipeline.home;

import dreamlog.events.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.function.Consumer;

/** Streams a file of people's words line by line, so that one huge line costs only itself. */
public final class TextLines {
    private static final long MAX_FILE_CHARS = 256L * TextFiles.MIB;

    private final Path file;
    private final int maxLength;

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

    private TextLines(Path file, int maxLength, Consumer<Line> visitor) {
        this.file = file;
        this.maxLength = maxLength;

        this.visitor = visitor;
    }

    /**
     * Returns false if there is no such file.
     *
     * @param maxLength of a line, in UTF-16 units
     */
    public static boolean visit(Path file, int maxLength, Consumer<Line> visitor) {
        try (InputStream in = Files.newInputStream(file)) {
            new TextLines(file, maxLength, visitor).split(TextFiles.decoding(in));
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
        String text = TextFiles.requireDecoded(pending.toString(), file, number);
        // Files that were joined have a mark at the start of each.
        return text.startsWith("\uFEFF") ? text.substring(1) : text;
    }
}
