package dreamlog.projections.forgetting;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Passes over the texts that cannot hold certain words, in one look at their UTF-8 bytes. It may let too much through,
 * and never too little.
 *
 * <p>Texts and words are compared by their skeletons: the letters and digits of the {@link Spelling#bare} form, without
 * any e, since that form drops some. All words are sought at once by their ends, each in a stretch of the bits of
 * one number (the shift-and method). The more words there are, the shorter are those ends, so a text that passes is
 * searched again for the whole skeletons.
 */
final class Sieve implements Predicate<byte[]> {
    /** Letters that are this far apart share a mask, which only lets more through. */
    private static final int MASKS = 2048;

    /** By code point, filled in as they are met. Threads may race, since they all write equal strings. */
    private static final @Nullable String[] SKELETONS = new String[Character.MAX_VALUE + 1];

    /** Stands for the code point of a sequence of three bytes or more. */
    private static final char LONGER = MASKS;

    /**
     * By a byte and the one before it, the code point that ends there, or 0. Telling one byte from two by a branch would
     * be guessed wrong at each blank of a Russian text.
     */
    private static final char[] POINTS = new char[1 << 16];

    /** A mask's lowest bit is how far the search moves on. */
    private static final long LETTER = 1;

    private static final long NO_LETTER = ~LETTER;
    private static final long SEVERAL_LETTERS = -1;

    static {
        for (int pair = 0; pair < POINTS.length; pair++) {
            int before = pair >> 8;
            int last = pair & 0xff;
            boolean twoBytes = before >= 0xc2 && before < 0xe0 && last < 0xc0;
            POINTS[pair] = (char)
                    (last < 0x80 ? last : last >= 0xe0 ? LONGER : twoBytes ? (before & 0x1f) << 6 | (last & 0x3f) : 0);
        }
    }

    /** For each letter, the places in the words at which it stands. */
    private final long[] masks = new long[MASKS];

    /** The same for each code point of one or two bytes, which saves the common ones a look at their skeleton. */
    private final long[] byCodePoint = new long[MASKS + 1];

    private final List<String> telling;
    private final List<String> counted;
    private final int needed;
    private final long starts;
    private final long tellingEnds;
    private final long countedEnds;
    private final int endsNeeded;
    private final boolean passesAll;

    /** Lets a text through that may hold one of the telling words, or so many of the counted ones. */
    Sieve(List<String> tellingWords, List<String> countedWords, int needed) {
        telling = tellingWords.stream().map(Sieve::skeleton).distinct().toList();
        // A text that holds a telling word passes anyway.
        counted = countedWords.stream()
                .map(Sieve::skeleton)
                .filter(word -> !telling.contains(word))
                .toList();
        this.needed = needed;
        passesAll = holdsWords("");
        List<String> words = Stream.concat(telling.stream(), counted.stream()).toList();
        // The highest bit stays free, so that no mask is negative. The last bit of a stretch says that its word was
        // seen.
        int stretch = Math.max(1, (Long.SIZE - 2) / Math.max(1, words.size()));
        long firstBits = 0;
        long[] lastBits = new long[2];
        int missing = needed;
        for (int index = 0; index < words.size(); index++) {
            String word = words.get(index);
            String end = word.substring(Math.max(0, word.length() - stretch + 1));
            boolean tells = index < telling.size();
            if (end.isEmpty()) {
                // Any text may hold a word of which nothing is left.
                missing = tells ? 0 : missing - 1;
                continue;
            }
            int first = 1 + index * stretch;
            for (int at = 0; at < end.length(); at++) {
                masks[end.charAt(at) % MASKS] |= 1L << (first + at);
            }
            firstBits |= 1L << first;
            lastBits[tells ? 0 : 1] |= 1L << (first + end.length());
        }
        starts = firstBits;
        tellingEnds = lastBits[0];
        countedEnds = lastBits[1];
        endsNeeded = missing;
        Arrays.setAll(byCodePoint, point -> {
            String letters = skeletonOf(point);
            return letters.isEmpty()
                    ? NO_LETTER
                    : letters.length() > 1 ? SEVERAL_LETTERS : masks[letters.charAt(0) % MASKS] | LETTER;
        });
        byCodePoint[LONGER] = SEVERAL_LETTERS;
    }

    @Override
    public boolean test(byte[] utf8) {
        long starts = this.starts;
        long[] byCodePoint = this.byCodePoint;
        long expected = starts;
        long seen = 0;
        char pair = 0;
        for (int at = 0; at < utf8.length; at++) {
            pair = (char) (pair << 8 | (utf8[at] & 0xff));
            long mask = byCodePoint[POINTS[pair]];
            if (mask != SEVERAL_LETTERS) {
                expected = (expected & mask) << (mask & LETTER) | starts;
                seen |= expected;
                continue;
            }
            // The bytes that go on a longer sequence count as no letter when their turn comes.
            int point = POINTS[pair] == LONGER ? longerAt(utf8, at) : POINTS[pair];
            if (point < 0) {
                // It is not UTF-8, and what a decoder makes of it is not for us to guess.
                return true;
            }
            String letters = skeletonOf(point);
            for (int letter = 0; letter < letters.length(); letter++) {
                expected = (expected & masks[letters.charAt(letter) % MASKS]) << 1 | starts;
                seen |= expected;
            }
        }
        boolean endsSeen = (seen & tellingEnds) != 0 || Long.bitCount(seen & countedEnds) >= endsNeeded;
        // Where every text would pass, as for words without a beginning, a second look is wasted.
        return endsSeen && (passesAll || holdsWords(skeleton(new String(utf8, UTF_8))));
    }

    /** Negative if no whole sequence starts there. */
    private static int longerAt(byte[] utf8, int start) {
        int following = utf8[start] >= (byte) 0xf0 ? 3 : 2;
        int point = utf8[start] & (0x3f >> following);
        for (int at = start + 1; at <= start + following; at++) {
            if (at == utf8.length || utf8[at] >= (byte) 0xc0) {
                return -1;
            }
            point = point << 6 | (utf8[at] & 0x3f);
        }
        return point;
    }

    private boolean holdsWords(String skeleton) {
        return telling.stream().anyMatch(skeleton::contains)
                || counted.stream().filter(skeleton::contains).count() >= needed;
    }

    private static String skeleton(String word) {
        StringBuilder letters = new StringBuilder(word.length());
        for (int at = 0; at < word.length(); at += Character.charCount(word.codePointAt(at))) {
            letters.append(skeletonOf(word.codePointAt(at)));
        }
        return letters.toString();
    }

    private static String skeletonOf(int point) {
        String known = point < SKELETONS.length ? SKELETONS[point] : null;
        if (known != null) {
            return known;
        }
        StringBuilder letters = new StringBuilder();
        // A sigma's lower case depends on its place in the word.
        Spelling.bare(Character.isValidCodePoint(point) ? Character.toString(point) : "")
                .replace('ς', 'σ')
                .codePoints()
                .filter(letter -> letter != 'e' && Character.isLetterOrDigit(letter))
                .forEach(letters::appendCodePoint);
        if (point < SKELETONS.length) {
            SKELETONS[point] = letters.toString();
        }
        return letters.toString();
    }
}
