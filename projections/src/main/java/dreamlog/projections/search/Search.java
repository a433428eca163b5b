package dreamlog.projections.search;

import dreamlog.projections.language.Analyzer;
import dreamlog.projections.language.Token;
import dreamlog.projections.language.WordClass;
import dreamlog.projections.language.WordFrequency;
import dreamlog.projections.text.Batches;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.lucene.util.automaton.CharacterRunAutomaton;
import org.apache.lucene.util.automaton.LevenshteinAutomata;

/** Texts by their words, in any inflection and in scripts without spaces. */
public final class Search<T> {
    /** A shorter beginning of a word fits too many. */
    private static final int SHORTEST_BEGINNING = 3;

    /** A shorter word is one slip of the finger from too many. */
    private static final int SHORTEST_MISTYPED = 4;

    /** Words that share a shorter beginning are often unrelated. */
    private static final int SHORTEST_ROOT = 5;

    /** A longer one is a paste. */
    private static final int LONGEST_MISTYPED = 40;

    private static final int THREADS = 2;

    private static final Pattern ACCENT = Pattern.compile("[\\u0300-\\u036f]");

    private final Analyzer analyzer;
    private final Function<T, String> textOf;
    private final List<T> items = new ArrayList<>();
    private final List<List<Token>> tokensOf = new ArrayList<>();
    private final List<String> spellings = new ArrayList<>();
    private final Map<String, List<Integer>> holders = new HashMap<>();

    public Search(Analyzer analyzer, Collection<T> items, Function<T, String> textOf) {
        this.analyzer = analyzer;
        this.textOf = textOf;
        List<T> all = List.copyOf(items);
        List<List<Token>> tokens = Batches.each(all.stream().map(textOf).toList(), THREADS, analyzer::tokens);
        for (int i = 0; i < all.size(); i++) {
            index(all.get(i), tokens.get(i));
        }
    }

    public void add(T item) {
        index(item, analyzer.tokens(textOf.apply(item)));
    }

    private void index(T item, List<Token> tokens) {
        Integer at = items.size();
        for (Token token : tokens) {
            List<Integer> holding = holders.computeIfAbsent(keyOf(token), first -> new ArrayList<>());
            if (holding.isEmpty() || !holding.get(holding.size() - 1).equals(at)) {
                holding.add(at);
            }
        }
        items.add(item);
        tokensOf.add(tokens);
    }

    /** Only a person's query needs them. */
    private String spellingOf(int item) {
        while (spellings.size() <= item) {
            StringBuilder spelling = new StringBuilder();
            tokensOf.get(spellings.size())
                    .forEach(token ->
                            spelling.append(token.isUnspaced() ? "" : " ").append(bare(token.folded())));
            spellings.add(spelling.toString());
        }
        return spellings.get(item);
    }

    /** Equal for the inflections of a word. */
    public static String keyOf(Token token) {
        return bare(token.stem());
    }

    /** People leave accents out when they search. */
    private static String bare(String word) {
        for (int i = 0; i < word.length(); i++) {
            char c = word.charAt(i);
            if (c >= 0x80 && (c < 'а' || c > 'я' || c == 'й')) {
                return ACCENT.matcher(Normalizer.normalize(word, Normalizer.Form.NFD))
                        .replaceAll("");
            }
        }
        return word;
    }

    /** Those that hold every word of the query, or its beginning, in their given order. */
    public List<T> matching(String query) {
        List<Token> words = wordsOf(query);
        return holding(counts(words, this::inflecting), words.size());
    }

    /** As {@link #matching}, and failing that those that hold the most of the words, if that is at least half. */
    public List<T> closest(String query) {
        return closest(wordsOf(query), this::inflecting);
    }

    /** As {@link #closest}, and failing that by related and mistyped words. Only for words that a person typed to search. */
    public List<T> meant(String query) {
        List<T> found = closest(query);
        if (!found.isEmpty()) {
            return found;
        }
        WordFrequency usual = WordFrequency.of(analyzer.languageOf(query));
        return closest(wordsOf(query), word -> {
            Set<Integer> holding = related(word);
            // A word of the language is what its writer meant, so "horse" does not find a house.
            if (usual.zipf(word.folded()) == 0) {
                holding.addAll(mistypedAs(word));
            }
            return holding;
        });
    }

    private Set<Integer> inflecting(Token word) {
        return new HashSet<>(holdersOf(keyOf(word)));
    }

    /** A stemmer keeps "allergy" and "allergic" apart, but one stem begins with the other. */
    private Set<Integer> related(Token word) {
        Set<Integer> found = inflecting(word);
        String key = keyOf(word);
        if (key.length() >= SHORTEST_ROOT && key.chars().allMatch(Character::isLetter)) {
            holders.forEach((other, holding) -> {
                if (other.length() >= SHORTEST_ROOT && (key.startsWith(other) || other.startsWith(key))) {
                    found.addAll(holding);
                }
            });
        }
        return found;
    }

    private List<Integer> mistypedAs(Token word) {
        String spelling = bare(word.folded());
        if (spelling.length() < SHORTEST_MISTYPED
                || spelling.length() > LONGEST_MISTYPED
                || !spelling.chars().allMatch(Character::isLetter)) {
            return List.of();
        }
        CharacterRunAutomaton spelled = withOneSlip(spelling);
        CharacterRunAutomaton inflected = withOneSlip(keyOf(word));
        return IntStream.range(0, items.size())
                .filter(item -> tokensOf.get(item).stream()
                        .anyMatch(token -> spelled.run(bare(token.folded())) || inflected.run(keyOf(token))))
                .boxed()
                .toList();
    }

    /** A letter too many, missing, wrong or swapped with the next. People rarely miss the first. */
    private static CharacterRunAutomaton withOneSlip(String word) {
        return new CharacterRunAutomaton(
                new LevenshteinAutomata(word.substring(1), true).toAutomaton(1, word.substring(0, 1)));
    }

    private List<T> closest(List<Token> words, Function<Token, Set<Integer>> holdersOfWord) {
        int[] counts = counts(words, holdersOfWord);
        int most = Arrays.stream(counts).max().orElse(0);
        return 2 * most < words.size() ? List.of() : holding(counts, most);
    }

    private List<T> holding(int[] counts, int least) {
        return IntStream.range(0, items.size())
                .filter(i -> least > 0 && counts[i] >= least)
                .mapToObj(items::get)
                .toList();
    }

    private List<Token> wordsOf(String query) {
        List<Token> tokens = analyzer.tokens(query);
        List<Token> content = tokens.stream()
                .filter(token -> token.isContent() || token.is(WordClass.NUMBER))
                .toList();
        return content.isEmpty() ? tokens : content;
    }

    private int[] counts(List<Token> words, Function<Token, Set<Integer>> holdersOfWord) {
        int[] counts = new int[items.size()];
        for (Token word : words) {
            Set<Integer> holding = holdersOfWord.apply(word);
            String spelling = (word.isUnspaced() ? "" : " ") + bare(word.folded());
            boolean partly =
                    word.isUnspaced() || (word.folded().length() >= SHORTEST_BEGINNING && !word.is(WordClass.NUMBER));
            for (int i = 0; i < counts.length; i++) {
                counts[i] += holding.contains(i) || (partly && spellingOf(i).contains(spelling)) ? 1 : 0;
            }
        }
        return counts;
    }

    /** The keys of a text's content words. */
    public Set<String> keysOf(String text) {
        return analyzer.tokens(text).stream()
                .filter(Token::isContent)
                .map(Search::keyOf)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** Those that hold any of these words, the likeliest to bear on them first: a word counts for more the fewer hold it. */
    public Stream<T> likeliest(Set<String> keys) {
        double[] weights = new double[items.size()];
        weigh(keys, weights);
        return ranked(weights);
    }

    /** The same for several texts, by the one that each fits best. Words that are scattered over them all count for little. */
    public Stream<T> likeliestForAny(List<Set<String>> texts) {
        double[] best = new double[items.size()];
        double[] weights = new double[items.size()];
        for (Set<String> keys : texts) {
            weigh(keys, weights);
            keys.forEach(key -> holdersOf(key).forEach(item -> {
                best[item] = Math.max(best[item], weights[item]);
                weights[item] = 0;
            }));
        }
        return ranked(best);
    }

    private List<Integer> holdersOf(String key) {
        return holders.getOrDefault(key, List.of());
    }

    /** Adds each word's weight to the items that hold it. */
    private void weigh(Set<String> keys, double[] weights) {
        for (String key : keys) {
            List<Integer> found = holdersOf(key);
            double weight = Math.pow(Math.log(1 + (double) items.size() / Math.max(1, found.size())), 2);
            found.forEach(item -> weights[item] += weight);
        }
    }

    /** Of equals the newer comes first. A name is in thousands of texts and callers want the first few, so they are not all sorted. */
    private Stream<T> ranked(double[] weights) {
        Queue<Integer> left = new PriorityQueue<>((one, other) ->
                weights[one] == weights[other] ? other - one : Double.compare(weights[other], weights[one]));
        for (int item = weights.length - 1; item >= 0; item--) {
            if (weights[item] > 0) {
                left.add(item);
            }
        }
        return Stream.iterate(left.poll(), Objects::nonNull, last -> left.poll())
                .map(items::get);
    }
}
