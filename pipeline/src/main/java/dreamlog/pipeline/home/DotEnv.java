package dreamlog.pipeline.home;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.ObjIntConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The home's {@code .env}, read as python-dotenv would. It holds keys, so nothing here is ever printed. */
public final class DotEnv {
    private static final String OURS = "DREAM_";
    private static final Pattern ASSIGNMENT = Pattern.compile("\\h*+(?:export\\h++)?([A-Za-z_][\\w.]*+)\\h*+=\\h*+");
    private static final Pattern ABOUT_OURS = Pattern.compile("(?i)\\h*+(?:\\w++\\h++)?(" + OURS + "\\w*+)");
    private static final Pattern COMMENT = Pattern.compile("(?:^|\\h)#");
    private static final Pattern VARIABLE = Pattern.compile("\\$\\{(\\w++)(?::-([^}]{0,1000}+))?}");
    private static final int MAX_EXPANDED = 8192;

    private DotEnv() {}

    public static Map<String, String> read(Home home) {
        return read(home, (name, line) -> {}, (name, line) -> {});
    }

    /**
     * Also tells on which line each of our own settings stands.
     *
     * @param unclear is told of those that cannot be read
     */
    static Map<String, String> read(Home home, ObjIntConsumer<String> unclear, ObjIntConsumer<String> lines) {
        return TextFiles.read(home.root().resolve(".env"), TextFiles.MIB)
                .map(text -> parse(text, unclear, lines))
                .orElse(Map.of());
    }

    /** The first line with a name wins. Of our own settings the last does, because that is what Hermes hands its jobs. */
    static Map<String, String> parse(String saved, ObjIntConsumer<String> unclear, ObjIntConsumer<String> lines) {
        String text = TextFiles.withUnixLines(saved) + "\n";
        Map<String, String> values = new HashMap<>();
        Matcher assignment = ASSIGNMENT.matcher(text);
        Matcher ours = ABOUT_OURS.matcher(text);
        long size = 0;
        for (int start = 0, line = 1; start < text.length(); ) {
            int end = text.indexOf('\n', start);
            Value value = assignment.region(start, end).lookingAt() ? valueAt(text, assignment.end()) : null;
            if (value != null) {
                String name = assignment.group(1);
                String expanded = value.literal() || size > TextFiles.MIB ? value.text() : expand(value.text(), values);
                size += expanded.length();
                if (name.toUpperCase(Locale.ROOT).startsWith(OURS)) {
                    values.put(name.toUpperCase(Locale.ROOT), expanded);
                    lines.accept(name.toUpperCase(Locale.ROOT), line);
                } else {
                    values.putIfAbsent(name, expanded);
                }
                end = text.indexOf('\n', value.end());
            } else if (ours.region(start, end).lookingAt()) {
                unclear.accept(ours.group(1).toUpperCase(Locale.ROOT), line);
            }
            line += (int) text.substring(start, end + 1)
                    .chars()
                    .filter(c -> c == '\n')
                    .count();
            start = end + 1;
        }
        return values;
    }

    private record Value(String text, boolean literal, int end) {}

    /** Null if a quote is left open. Within quotes a value may span lines, as a private key does. */
    private static @Nullable Value valueAt(String text, int start) {
        char quote = text.charAt(start);
        if (quote != '"' && quote != '\'') {
            int end = text.indexOf('\n', start);
            Matcher comment = COMMENT.matcher(text).region(start, end);
            return new Value(
                    text.substring(start, comment.find() ? comment.start() : end)
                            .strip(),
                    false,
                    end);
        }
        StringBuilder value = new StringBuilder();
        for (int at = start + 1; at < text.length() - 1; at++) {
            char c = text.charAt(at);
            char next = text.charAt(at + 1);
            if (c == quote) {
                // A quote that more of its line follows opens a later value: this one was never closed.
                String rest = text.substring(at + 1, text.indexOf('\n', at)).strip();
                return rest.isEmpty() || rest.startsWith("#") ? new Value(value.toString(), quote == '\'', at) : null;
            }
            boolean escaped = c == '\\' && (next == quote || next == '\\');
            value.append(escaped ? next : c);
            at += escaped ? 1 : 0;
        }
        return null;
    }

    /** Replaces each {@code ${NAME}} that is known. A value that would grow very long is left as it is. */
    static String expand(String value, Map<String, String> variables) {
        if (!value.contains("${")) {
            return value;
        }
        Matcher name = VARIABLE.matcher(value);
        StringBuilder expanded = new StringBuilder();
        while (name.find()) {
            String fallback = Objects.requireNonNullElse(name.group(2), name.group());
            name.appendReplacement(expanded, Matcher.quoteReplacement(variables.getOrDefault(name.group(1), fallback)));
            if (expanded.length() > MAX_EXPANDED) {
                return value;
            }
        }
        return name.appendTail(expanded).toString();
    }
}
