package dreamlog.projections.reading.rules;

import dreamlog.events.Closeness;
import dreamlog.projections.language.Analyzer;
import dreamlog.projections.language.Token;
import dreamlog.projections.language.WordClass;
import dreamlog.projections.language.WordFrequency;
import dreamlog.projections.search.Search;
import dreamlog.projections.traits.FactTraits;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Tells how near some words come to a fact.
 *
 * @param names the search keys of the names of those who chat here, which say nothing of a topic
 */
public record Nearness(Analyzer analyzer, Set<String> names) {
    /** Words as common as "morning" give nothing away. */
    private static final double EVERYDAY_ZIPF = 5;

    public Closeness of(String said, String fact) {
        Set<String> heard = analyzer.tokens(said).stream().map(Search::keyOf).collect(Collectors.toSet());
        List<Token> topic = analyzer.tokens(fact).stream()
                .filter(word -> (word.isContent() || word.is(WordClass.NUMBER))
                        && !word.is(WordClass.USER)
                        && !names.contains(Search.keyOf(word)))
                .toList();
        List<Token> missing = topic.stream()
                .filter(word -> !heard.contains(Search.keyOf(word)))
                .toList();
        if (!topic.isEmpty() && missing.size() == topic.size()) {
            return Closeness.ALLUDES;
        }
        WordFrequency frequency = WordFrequency.of(analyzer.languageOf(fact));
        boolean nothingNew = 2 * missing.size() <= topic.size()
                && missing.stream()
                        .allMatch(word -> !word.is(WordClass.NUMBER)
                                && !word.is(WordClass.NAME_LIKE)
                                && Math.max(frequency.zipf(word.folded()), frequency.zipf(word.stem())) >= EVERYDAY_ZIPF
                                && !new FactTraits(word.range().of(fact)).sensitive());
        return nothingNew ? Closeness.STATES : Closeness.BEARS_OUT;
    }

    /** Those words of a fact that were said, which is all that {@link #of} needs of a long message. */
    public String wordsOf(String fact, String said) {
        Set<String> heard = analyzer.tokens(said).stream().map(Search::keyOf).collect(Collectors.toSet());
        return analyzer.tokens(fact).stream()
                .filter(word -> heard.contains(Search.keyOf(word)))
                .map(word -> word.range().of(fact) + "\n")
                .collect(Collectors.joining());
    }
}
