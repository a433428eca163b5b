package dreamlog.projections.forgetting;

import dreamlog.projections.language.Analyzer;
import dreamlog.projections.language.WordClass;
import dreamlog.projections.language.WordSettings;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Reduces a text to its content words, in no order, so that a digest of that also knows the text with other
 * punctuation, inflections or small words. A single word has no gist: its digest could be guessed.
 */
public final class Gists {
    /** A longer statement is known only where it stands alone. */
    private static final int LONGEST_RUN = 16;

    /** With the default settings, so that no change of the home's lets a text back in. */
    private final Analyzer analyzer = new Analyzer(WordSettings.DEFAULT);

    public Optional<String> of(String text) {
        return gist(keys(text));
    }

    /**
     * The gists of the text and of each run of its words, by which a statement is known inside a longer text.
     *
     * @param edited whether a run may also have gained one word
     */
    public Stream<String> within(String text, boolean edited) {
        List<String> keys = keys(text);
        Stream<List<String>> runs = IntStream.range(0, keys.size())
                .boxed()
                .flatMap(start -> IntStream.rangeClosed(start + 2, Math.min(keys.size(), start + LONGEST_RUN))
                        .mapToObj(end -> keys.subList(start, end)));
        return Stream.concat(Stream.of(keys), edited ? runs.flatMap(Gists::withAndWithoutAWord) : runs)
                .flatMap(run -> gist(run).stream());
    }

    private static Stream<List<String>> withAndWithoutAWord(List<String> run) {
        return IntStream.rangeClosed(1, run.size())
                .mapToObj(left -> IntStream.range(0, run.size())
                        .filter(at -> at != left)
                        .mapToObj(run::get)
                        .toList());
    }

    private List<String> keys(String text) {
        return new Passage(analyzer, text)
                .tokens().stream()
                        .filter(token -> token.isContent() || token.quantity() != null || token.is(WordClass.NEGATION))
                        .map(token -> token.is(WordClass.NEGATION) ? "!" : Passage.keyOf(token))
                        .toList();
    }

    private static Optional<String> gist(List<String> keys) {
        Set<String> distinct = new TreeSet<>(keys);
        return distinct.size() < (distinct.contains("!") ? 3 : 2)
                ? Optional.empty()
                : Optional.of("gist\n" + String.join("\n", distinct));
    }
}
