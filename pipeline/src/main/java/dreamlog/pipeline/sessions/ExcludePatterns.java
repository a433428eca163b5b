package dreamlog.pipeline.sessions;

import dreamlog.pipeline.home.LinearPattern;
import dreamlog.pipeline.home.Reporter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** The {@code exclude_patterns} setting: Python-dialect expressions that drop a message whole. */
final class ExcludePatterns {
    private static final int STEPS = 200_000;
    private static final int STEPS_PER_CHAR = 50;

    /**
     * A group that matches nothing reads no character, so its backtracking would go uncounted. Each gets an empty
     * look-ahead at its end, which asks for the text's length. Escapes, classes and flags are passed over.
     */
    private static final Pattern GROUP_END =
            Pattern.compile("\\\\.|\\[\\^?]?(?:\\\\.|[^]\\\\])*+]|\\(\\?[a-zA-Z-]+\\)|\\)");

    private final List<Predicate<String>> patterns = new ArrayList<>();
    private final IntFunction<String> places;
    private final Reporter reporter;

    /** @param places for an entry's number, its file and line */
    ExcludePatterns(List<String> sources, IntFunction<String> places, Reporter reporter) {
        this.places = places;
        this.reporter = reporter;
        for (int i = 0; i < sources.size(); i++) {
            try {
                patterns.add(new Bounded(i + 1, sources.get(i)));
            } catch (PatternSyntaxException e) {
                reporter.warn(places.apply(i + 1) + "Entry " + (i + 1)
                        + " of exclude_patterns is not a valid expression and is ignored. Correct it.");
            }
        }
    }

    boolean match(String text) {
        return !patterns.isEmpty() && patterns.stream().anyMatch(pattern -> pattern.test(text));
    }

    /** Backtracks, for the whole of Python's dialect, until that takes too long; then RE2 answers for that message. */
    private final class Bounded implements Predicate<String> {
        private final int number;
        private final String source;
        private final Pattern pattern;
        private @Nullable Predicate<String> whenSlow;

        Bounded(int number, String source) {
            this.number = number;
            this.source = source.replace("\\Z", "\\z").replaceAll("\\{,(\\d+)}", "{0,$1}");
            String java = Pattern.compile("\\(\\?P([<=])(\\w+)[>)]")
                    .matcher(this.source)
                    .replaceAll(
                            group -> Matcher.quoteReplacement((group.group(1).equals("<") ? "(?<g" : "\\k<g")
                                    + group.group(2).replace("_", "0") + ">"));
            String metered =
                    GROUP_END.matcher(java).replaceAll(found -> found.group().equals(")") ? "(?=))" : "$0");
            pattern = Pattern.compile(metered, Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CHARACTER_CLASS);
        }

        @Override
        public boolean test(String text) {
            try {
                return pattern.matcher(new Metered(text))
                        .useTransparentBounds(true)
                        .find();
            } catch (OutOfSteps | StackOverflowError e) {
                if (whenSlow == null) {
                    whenSlow = LinearPattern.of(source).orElse(slow -> giveUp());
                }
                return whenSlow.test(text);
            }
        }

        private boolean giveUp() {
            reporter.warn(places.apply(number) + "Entry " + number
                    + " of exclude_patterns takes too long on some messages, so those are excluded. Simplify it.");
            return true;
        }
    }

    private static final class OutOfSteps extends RuntimeException {
        private static final long serialVersionUID = 1L;

        OutOfSteps() {
            super(null, null, false, false);
        }
    }

    private static final class Metered implements CharSequence {
        private final String text;
        private long stepsLeft;

        Metered(String text) {
            this.text = text;
            stepsLeft = STEPS + (long) STEPS_PER_CHAR * text.length();
        }

        @Override
        public char charAt(int index) {
            step();
            return text.charAt(index);
        }

        private void step() {
            if (--stepsLeft < 0) {
                throw new OutOfSteps();
            }
        }

        @Override
        public int length() {
            step();
            return text.length();
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return text.subSequence(start, end);
        }

        @Override
        public String toString() {
            return text;
        }
    }
}
