package dreamlog.projections.reading.model;

import dreamlog.projections.language.Range;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds a model's quote in a message, apart from letter case, spacing, Unicode form and the punctuation around it. */
public final class Quotes {
    private static final Pattern AROUND = Pattern.compile("^[\"'«„「.]++|(?<![\"'»」.,;:!。、])[\"'»」.,;:!。、]++$");

    private Quotes() {}

    /** Only within the parts that the model was given. */
    public static Optional<Range> find(String quote, String message, List<Range> parts) {
        String wanted = quote.codePoints().mapToObj(Quotes::folded).collect(Collectors.joining());
        return Stream.of(wanted, AROUND.matcher(wanted).replaceAll(""))
                .filter(words -> !words.isEmpty())
                .flatMap(words -> parts.stream().flatMap(part -> find(words, message, part).stream()))
                .findFirst();
    }

    private static Optional<Range> find(String wanted, String message, Range part) {
        StringBuilder folded = new StringBuilder();
        List<Integer> origins = new ArrayList<>();
        for (int at = part.start(); at < part.end(); at = message.offsetByCodePoints(at, 1)) {
            String letters = folded(message.codePointAt(at));
            folded.append(letters);
            origins.addAll(Collections.nCopies(letters.length(), at));
        }
        int start = folded.indexOf(wanted);
        return start < 0
                ? Optional.empty()
                : Optional.of(new Range(
                        origins.get(start), message.offsetByCodePoints(origins.get(start + wanted.length() - 1), 1)));
    }

    /** Models straighten quotation marks, and drop what they cannot see. */
    private static String folded(int c) {
        if (Character.isWhitespace(c)
                || Character.isSpaceChar(c)
                || Character.getType(c) == Character.FORMAT
                || c == 0xFE0F) {
            return "";
        }
        return Normalizer.normalize(Character.toString(c), Normalizer.Form.NFKD)
                .toUpperCase(Locale.ROOT)
                .toLowerCase(Locale.ROOT)
                .replace('’', '\'')
                .replace('‘', '\'')
                .replace('“', '"')
                .replace('”', '"');
    }
}
