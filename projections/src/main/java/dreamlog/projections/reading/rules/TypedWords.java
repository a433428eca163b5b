package dreamlog.projections.reading.rules;

import dreamlog.projections.language.Range;
import dreamlog.projections.text.Excerpts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** What a person typed around a paste. */
public final class TypedWords {
    public static final int LONGEST_WHOLE = 2500;
    private static final int LONGEST_END = 600;
    private static final String FENCE = "```";

    private TypedWords() {}

    /** A short message whole; of a long one what stands outside its code fences, and failing that its first and last line. */
    public static List<Range> of(String message) {
        if (Excerpts.length(message) <= LONGEST_WHOLE) {
            return List.of(new Range(0, message.length()));
        }
        List<Range> unfenced = new ArrayList<>();
        for (int start = 0; start < message.length(); ) {
            int open = message.indexOf(FENCE, start);
            int close = open < 0 ? -1 : message.indexOf(FENCE, open + FENCE.length());
            Range outside = trimmed(message, start, open < 0 ? message.length() : open);
            if (outside.end() > outside.start()) {
                unfenced.add(outside);
            }
            start = close < 0 ? message.length() : close + FENCE.length();
        }
        if (unfenced.stream().mapToInt(range -> range.end() - range.start()).sum() <= LONGEST_WHOLE) {
            return unfenced;
        }
        return Stream.of(opening(message, unfenced.get(0)), closing(message, unfenced.get(unfenced.size() - 1)))
                .filter(range -> range.end() > range.start())
                .distinct()
                .toList();
    }

    private static Range opening(String message, Range within) {
        String head = Excerpts.first(within.of(message), LONGEST_END);
        int end = head.indexOf('\n');
        if (end < 0) {
            // A paste that starts on the same line usually follows a colon.
            end = head.length() == within.end() - within.start()
                    ? head.length()
                    : 1 + lastOf(head, ": ", "：", ". ", "。", "? ", "？");
        }
        return trimmed(message, within.start(), within.start() + end);
    }

    private static Range closing(String message, Range within) {
        int start = Math.max(within.start(), message.lastIndexOf('\n', within.end() - 1) + 1);
        return trimmed(message, within.end() - start > LONGEST_END ? within.end() : start, within.end());
    }

    private static int lastOf(String text, String... marks) {
        return Arrays.stream(marks).mapToInt(text::lastIndexOf).max().orElse(-1);
    }

    private static Range trimmed(String message, int start, int end) {
        String part = message.substring(start, end);
        int from = end - part.stripLeading().length();
        return new Range(from, from + part.strip().length());
    }
}
