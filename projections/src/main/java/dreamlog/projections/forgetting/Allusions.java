package dreamlog.projections.forgetting;

import dreamlog.projections.language.Analyzer;
import dreamlog.projections.language.Token;
import dreamlog.projections.language.WordFrequency;
import dreamlog.projections.traits.FactTraits;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Recognises a message that may say what is being forgotten in other words: it shares a word with it that is no everyday
 * one, or has a synonym or a word of its topic. That is too little to erase it, and enough not to learn from it.
 */
public final class Allusions implements Predicate<String> {
    /** On the Zipf scale: words as common as "morning". */
    private static final double EVERYDAY = 5;

    /** A sieve seeks its words in the bits of one number, so it is quick only with few. */
    private static final int WORDS_A_SIEVE = 10;

    private final Analyzer analyzer;
    private final List<String> wordings;
    private final List<Sought> words;

    /** @param inUse the stems of the surviving facts, to which a message that holds them is likelier to allude */
    Allusions(Analyzer analyzer, List<String> wordings, Set<String> inUse) {
        this.analyzer = analyzer;
        this.wordings = wordings;
        Set<Sought> found = new LinkedHashSet<>();
        for (String wording : wordings) {
            String language = analyzer.languageOf(wording);
            Analyzer inLanguage = analyzer.preferring(language);
            Set<String> stems = analyzer.tokens(wording).stream()
                    .filter(token -> token.isContent() && !inUse.contains(token.stem()))
                    .map(Token::stem)
                    .collect(Collectors.toSet());
            Stream<String> related = Stream.of("synonyms", "kinds", "topics")
                    .flatMap(list -> Analyzer.wordList(language, list).stream())
                    .filter(line -> inLanguage.contentStems(line.split(":", 2)[0]).stream()
                            .anyMatch(stems::contains));
            Stream.concat(Stream.of(wording), related)
                    .flatMap(text -> inLanguage.tokens(text).stream())
                    .filter(token -> token.isContent()
                            && !inUse.contains(token.stem())
                            && WordFrequency.of(language).zipf(token.folded()) < EVERYDAY)
                    .forEach(token -> found.add(Sought.of(token, language)));
        }
        words = List.copyOf(found);
    }

    /** Whether what is being forgotten is a matter of health, money or the like. */
    public boolean sensitive() {
        return wordings.stream().anyMatch(wording -> new FactTraits(wording).sensitive());
    }

    @Override
    public boolean test(String text) {
        Passage passage = new Passage(analyzer, text);
        return words.stream().anyMatch(word -> word.isIn(passage));
    }

    /** As {@link Traces#sieve}. */
    public Predicate<byte[]> sieve() {
        List<Sieve> sieves = new ArrayList<>();
        for (int from = 0; from < words.size(); from += WORDS_A_SIEVE) {
            List<Sought> some = words.subList(from, Math.min(words.size(), from + WORDS_A_SIEVE));
            sieves.add(new Sieve(some.stream().map(Sought::beginning).toList(), List.of(), 1));
        }
        return text -> sieves.stream().anyMatch(sieve -> sieve.test(text));
    }
}
