package dreamlog.pipeline.sessions;

import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A Python expression for RE2, which never backtracks but knows only ASCII words. In doubt it matches more. */
final class LinearPattern {
    /** RE2 writes counted repeats out, so nested ones multiply. */
    private static final double MAX_COPIES = 10_000;

    private static final String WORD = "\\pL\\pM\\pN_";
    private static final Pattern COUNT = Pattern.compile("(\\))?\\{(?:\\d*,)?(\\d+),?}");

    private LinearPattern() {}

    /** Empty if RE2 cannot run it, as with a back reference. */
    static Optional<Predicate<String>> of(String source) {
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
        boolean inClass = false;
        for (int at = 0; at < source.length(); at++) {
            char c = source.charAt(at);
            if (c != '\\' || at + 1 == source.length()) {
                inClass = c == '[' || (inClass && c != ']');
                wide.append(c);
                continue;
            }
            char escaped = source.charAt(++at);
            wide.append(
                    switch (escaped) {
                        case 'w' -> inClass ? WORD : "[" + WORD + "]";
                        case 'd' -> "\\p{Nd}";
                        case 's' -> inClass ? "\\s\\pZ" : "[\\s\\pZ]";
                        // RE2 sees no edge on a Cyrillic or Chinese word.
                        case 'b' -> ascii || inClass ? "\\b" : "";
                        default -> "\\" + escaped;
                    });
        }
        return wide.toString();
    }
}
