package dreamlog.projections.forget;

import static java.nio.charset.StandardCharsets.UTF_8;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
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

    private static final long SEVERAL_LETTERS = -1;
    private static final long NO_LETTER = -2;

    /** For each letter, the places in the words at which it stands. */
    private final long[] masks = new long[MASKS];

    /** The same for each code point of one or two bytes, which saves the common ones a look at their skeleton. */
    private final long[] byCodePoint = new long[MASKS];

    private final List<String> telling;
    private final List<String> counted;
    private final int needed;
    private final long starts;
    private final long tellingEnds;
    private final long countedEnds;
    private final int endsNeeded; private final boolean passesAll;

    /** Lets a text through that may hold one of the telling words, or so many of the counted ones. */
    Sieve(List<String> tellingWords, List<String> countedWords, int needed) {
        telling = tellingWords.stream().map(Sieve::skeleton).distinct().toList();
        // A text that holds a telling word passes anyway.
        counted = countedWords.stream().map(Sieve::skeleton).filter(word -> !telling.contains(word)).toList();
        this.needed = needed; passesAll = holdsWords("");
        List<String> words = Stream.concat(telling.stream(), counted.stream()).toList();
        // The highest bit stays free, so that no mask is negative.
        int stretch = (Long.SIZE - 1) / Math.max(1, words.size());
        long firstBits = 0;
        long[] lastBits = new long[2];
        int missing = needed;
        for (int index = 0; index < words.size(); index++) {
            String word = words.get(index);
            String end = word.substring(Math.max(0, word.length() - stretch));
            boolean tells = index < telling.size();
            if (end.isEmpty()) {
                // Any text may hold a word of which nothing is left.
                missing = tells ? 0 : missing - 1;
                continue;
            }
            int first = index * stretch;
            for (int at = 0; at < end.length(); at++) {
                masks[end.charAt(at) % MASKS] |= 1L << (first + at);
            }
            firstBits |= 1L << first;
            lastBits[tells ? 0 : 1] |= 1L << (first + end.length() - 1);
        }
        starts = firstBits;
        tellingEnds = lastBits[0];
        countedEnds = lastBits[1];
        endsNeeded = missing;
        Arrays.setAll(byCodePoint, point -> {
            String letters = skeletonOf(point);
            return letters.isEmpty()
                    ? NO_LETTER
                    : letters.length() > 1 ? SEVERAL_LETTERS : masks[letters.charAt(0) % MASKS];
        });
    }

    @Override
    public boolean test(byte[] utf8) {
        long matching = 0;
        long seen = 0;
        for (int at = 0; at < utf8.length; ) {
            int point = utf8[at++];
            if (point >= -62 && point < -32 && at < utf8.length && utf8[at] < -64) {
                point = (point & 0x1f) << 6 | (utf8[at++] & 0x3f);
            } else if (point < 0) {
                int following = point >= -16 ? 3 : 2;
                if (point < -32 || at + following > utf8.length) {
                    return true;
                }
                for (point &= 0x3f >> following; following > 0; following--) {
                    if (utf8[at] >= -64) {
                        // It is not UTF-8, and what a decoder makes of it is not for us to guess.
                        return true;
                    }
                    point = point << 6 | (utf8[at++] & 0x3f);
                }
            }
            long mask = point < MASKS ? byCodePoint[point] : SEVERAL_LETTERS;
            if (mask != SEVERAL_LETTERS) {
                // All ones for what is no letter, which changes nothing. A branch here would be guessed wrong at each
                // blank.
                long skip = mask >> 63;
                matching = ((matching << 1 | starts) & mask & ~skip) | (matching & skip);
                seen |= matching;
            } else {
                String letters = skeletonOf(point);
                for (int letter = 0; letter < letters.length(); letter++) {
                    matching = (matching << 1 | starts) & masks[letters.charAt(letter) % MASKS];
                    seen |= matching;
                }
            }
        }
        boolean endsSeen = (seen & tellingEnds) != 0 || Long.bitCount(seen & countedEnds) >= endsNeeded;
        // Where every text would pass, as for words without a beginning, a second look is wasted.
        return endsSeen && (passesAll || holdsWords(skeleton(new String(utf8, UTF_8))));
    }

    private boolean holdsWords(String skeleton) {
        return telling.stream().anyMatch(skeleton::contains) || counted.stream().filter(skeleton::contains).count() >= needed;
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
