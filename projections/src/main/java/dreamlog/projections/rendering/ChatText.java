package dreamlog.projections.rendering;

import dreamlog.projections.text.Excerpts;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes a person's text safe to send to a chat through Hermes. */
public final class ChatText {
    private static final Pattern PATH = Pattern.compile("(?<![\\w:/.])~?/[^\\s/]\\S*");
    private static final Pattern TAG = Pattern.compile("(?i)(MEDIA)\\s*:");
    private static final Pattern NUMBER = Pattern.compile("(?<![\\p{L}\\d])([DdДд])[-‐‑–](?=\\d)");

    private ChatText() {}

    /**
     * One line that Hermes takes for no attachment, a chat client for no command, image or markup, and we for no answer. Hermes
     * attaches what follows {@code MEDIA:}, a Markdown or HTML image, and any file whose path it finds.
     */
    public static String of(String text, int length) {
        String line = Excerpts.shortened(Excerpts.printable(Excerpts.oneLine(text)), length);
        line = TAG.matcher(line).replaceAll("$1∶");
        line = PATH.matcher(line)
                .replaceAll(path -> Matcher.quoteReplacement(path.group().replace('/', '∕')));
        return NUMBER.matcher(line)
                .replaceAll("$1·")
                .replace("](", "] (")
                .replace("[[", "[ [")
                .replace("[SILENT", "[ SILENT")
                .replace('<', '‹')
                .replace('*', '∗')
                .replace('`', 'ˋ')
                .replace("~~", "∼∼")
                .replace("||", "∣∣");
    }

    /** Without a closing full stop, for the middle of a sentence of ours. */
    public static String claim(String text, int length) {
        return of(text.strip().replaceFirst("(?<![.])[.。]$", ""), length);
    }
}
