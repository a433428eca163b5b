package dreamlog.pipeline.home;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The home's {@code .env}, read as python-dotenv would. It holds keys, so nothing here is ever printed. */
public final class DotEnv {
    private DotEnv() {}

    public static Map<String, String> read(Home home) {
        return TextFiles.read(home.root().resolve(".env"), TextFiles.MIB)
                .map(DotEnv::parse)
                .orElse(Map.of());
    }

    /** The first line with a name wins. */
    public static Map<String, String> parse(String text) {
        Map<String, String> values = new HashMap<>();
        for (String line : TextFiles.withUnixLines(text).split("\n", -1)) {
            String[] sides = line.strip().replaceFirst("^export\\s+", "").split("=", 2);
            if (sides.length == 2 && sides[0].strip().matches("[A-Za-z_][\\w.]*")) {
                String value = sides[1].strip();
                boolean literal = value.startsWith("'");
                values.putIfAbsent(sides[0].strip(), literal ? unquoted(value) : expand(unquoted(value), values));
            }
        }
        return values;
    }

    private static String unquoted(String value) {
        int close = value.startsWith("\"") || value.startsWith("'") ? value.indexOf(value.charAt(0), 1) : -1;
        return close > 0
                ? value.substring(1, close)
                : value.replaceFirst("(^|\\s)#.*", "").strip();
    }

    /** Replaces each {@code ${NAME}} that is known. A result that would outgrow the file limit is left as it is. */
    static String expand(String value, Map<String, String> variables) {
        if (!value.contains("${")) {
            return value;
        }
        Matcher name = Pattern.compile("\\$\\{(\\w+)}").matcher(value);
        StringBuilder expanded = new StringBuilder();
        while (name.find()) {
            name.appendReplacement(
                    expanded, Matcher.quoteReplacement(variables.getOrDefault(name.group(1), name.group())));
            if (expanded.length() > 8192) {
                return value;
            }
        }
        return name.appendTail(expanded).toString();
    }
}
