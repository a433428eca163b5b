package dreamlog.projections.rendering;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dreamlog.projections.text.Excerpts;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes a person's text safe to send to a chat through Hermes. */
public final class ChatText {
    /** A hair space, which nobody types, so that it can be taken out again. */
    private static final String GAP = "\u200A";

    private static final Pattern PATH = Pattern.compile("(?<![\\w:/.])~?/[^\\s/]\\S*");
    private static final Pattern FILE = Pattern.compile("\\.[\\p{L}\\d]");
    private static final Pattern COMMAND = Pattern.compile("(?i)/(?:" + commands() + ")(?![\\p{L}\\d/])");
    private static final Pattern TAG = Pattern.compile("(?i)(MEDIA)\\s*:");
    private static final Pattern NUMBER = Pattern.compile("(?<![\\p{L}\\d])([DdДд])[-‐‑–](?=\\d)");

    private ChatText() {}

    /** Those of Hermes that change something. A chat client sends one at a tap. */
    private static String commands() {
        try (InputStream in = requireNonNull(ChatText.class.getResourceAsStream("commands.txt"))) {
            return new String(in.readAllBytes(), UTF_8).strip().replace(' ', '|');
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /**
     * One line that Hermes takes for no attachment, a chat client for no command, image or markup, and we for no answer. Hermes
     * attaches what follows {@code MEDIA:}, a Markdown or HTML image, and any file whose path it finds.
     */
    public static String of(String text, int length) {
        String line = Excerpts.shortened(Excerpts.printable(Excerpts.oneLine(text)), length);
        line = TAG.matcher(line).replaceAll("$1∶");
        line = PATH.matcher(line)
                .replaceAll(path -> Matcher.quoteReplacement(
                        FILE.matcher(path.group()).find()
                                        || COMMAND.matcher(path.group()).lookingAt()
                                ? path.group().replace('/', '∕')
                                : path.group()));
        return NUMBER.matcher(line)
                .replaceAll("$1·")
                .replace("](", "]" + GAP + "(")
                .replaceAll("\\[(?=\\[|SILENT)", "[" + GAP)
                .replace('<', '‹')
                .replace('*', '∗')
                .replace('`', 'ˋ')
                .replace("~~", "∼∼")
                .replace("||", "∣∣");
    }

    /** What a person meant by words that they copied from a reply of ours. */
    public static String restored(String copied) {
        return (copied.contains("›") ? copied : copied.replace('‹', '<'))
                .replaceAll("(?i)(?<=MEDIA)∶", ":")
                .replaceAll("(?<=[DdДд])·(?=\\d)", "-")
                .replace('∕', '/')
                .replace("]" + GAP + "(", "](")
                .replace("[" + GAP, "[")
                .replace('∗', '*')
                .replace('ˋ', '`')
                .replace("∼∼", "~~")
                .replace("∣∣", "||");
    }

    /** Without a closing full stop, for the middle of a sentence of ours. */
    public static String claim(String text, int length) {
        return of(text.strip().replaceFirst("(?<![.])[.。]$", ""), length);
    }
}
