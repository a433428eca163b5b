package dreamlog.pipeline.home;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A Python expression for RE2, which never backtracks but knows only ASCII words. In doubt it matches more. */
public final class LinearPattern {
    /** RE2 writes counted repeats out, so nested ones multiply. */
    private static final double MAX_COPIES = 10_000;

    private static final String WORD = "\\pL\\pM\\pN_";
    private static final Pattern COUNT = Pattern.compile("(\\))?\\{(?:\\d*,)?(\\d+),?}");

    private LinearPattern() {}

    /** One that RE2 cannot run matches every text. */
    public static Predicate<String> anyOf(List<String> sources) {
        List<Predicate<String>> all =
                sources.stream().map(source -> of(source).orElse(text -> true)).toList();
        return text -> all.stream().anyMatch(pattern -> pattern.test(text));
    }

    /** Empty if RE2 cannot run it, as with a back reference. */
    public static Optional<Predicate<String>> of(String python) {
        String source =
                python.replaceAll("\\{,(\\d+)}", "{0,$1}").replaceFirst("^\\(\\?([ims]*)u([ims]*)\\)", "(?i$1$2)");
        double ofGroups = 1;
        double ofCharacters = 1;
        for (Matcher count = COUNT.matcher(source); count.find(); ) {
            double copies = Math.max(1, Double.parseDouble(count.group(2)));
            if (count.group(1) == null) {
                ofCharacters += copies;
            } else {
                ofGroups *= copies;
            }
        }
        if (ofGroups * ofCharacters > MAX_COPIES) {
            return Optional.empty();
        }
        try {
            com.google.re2j.Pattern linear =
                    com.google.re2j.Pattern.compile(inAnyScript(source), com.google.re2j.Pattern.CASE_INSENSITIVE);
            return Optional.of(text -> linear.matcher(text).find());
        } catch (com.google.re2j.PatternSyntaxException unsupported) {
            return Optional.empty();
        }
    }

    private static String inAnyScript(String source) {
        boolean ascii = source.chars().allMatch(c -> c < 0x80) && !source.contains("\\w");
        StringBuilder wide = new StringBuilder();
        int classStart = -1;
        for (int at = 0; at < source.length(); at++) {
            char c = source.charAt(at);
            boolean inClass = classStart >= 0;
            if (c != '\\' || at + 1 == source.length()) {
                if (c == '[' && !inClass) {
                    classStart = source.startsWith("^", at + 1) ? at + 2 : at + 1;
                } else if (c == ']' && at > classStart) {
                    classStart = -1;
                }
                // Python's end also stands before a last line break.
                wide.append(c == '$' && !inClass ? "(?:\\n?$)" : c);
                continue;
            }
            char escaped = source.charAt(++at);
            if (escaped == 'u' && at + 4 < source.length()) {
                wide.append("\\x{").append(source, at + 1, at + 5).append('}');
                at += 4;
                continue;
            }
            wide.append(
                    switch (escaped) {
                        case 'w' -> inClass ? WORD : "[" + WORD + "]";
                        case 'W' -> inClass ? "\\pZ\\pP\\pS\\p{Cc}" : "[^" + WORD + "]";
                        case 'd' -> "\\p{Nd}";
                        case 's' -> inClass ? "\\s\\pZ" : "[\\s\\pZ]";
                        case 'Z' -> "\\z";
                        case 'b' -> ascii || inClass ? "\\b" : edge(source, at - 1);
                        default -> "\\" + escaped;
                    });
        }
        return wide.toString();
    }

    /** RE2 sees no edge on a Cyrillic or Chinese word. At either end of the pattern, the character beyond it can be matched instead. */
    private static String edge(String source, int at) {
        if (at == 0 && source.matches("(?s)\\\\b(?:[\\pL(]|\\\\w).*")) {
            return "(?:\\A|[^" + WORD + "])";
        }
        return at + 2 == source.length() && source.matches("(?s).*[\\pL)*+]\\\\b") ? "(?:\\z|[^" + WORD + "])" : "";
    }
}
