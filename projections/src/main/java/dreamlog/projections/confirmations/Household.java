package dreamlog.projections.confirmations;

import dreamlog.projections.language.Analyzer;
import dreamlog.projections.language.Token;
import dreamlog.projections.language.WordClass;
import dreamlog.projections.language.WordFrequency;
import dreamlog.projections.text.Batches;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What is known before any message is read: the people and the claims' statements. */
record Household(Analyzer analyzer, Names names, List<Statement> statements) {
    private static final int LANGUAGE_SAMPLE = 200;

    static Household of(
            Analyzer general, List<Person> people, List<Claim> claims, Collection<String> speakers, int threads) {
        Analyzer analyzer = general.preferring(usualLanguage(general, claims));
        Names names = new Names(analyzer);
        people.forEach(names::add);
        speakers.forEach(names::add);
        List<List<Token>> tokens = tokenise(analyzer.knowing(names.dictionaryForms()), claims, null, threads);
        NameFinder.namesIn(tokens, names).forEach(names::add);
        analyzer = analyzer.knowing(names.dictionaryForms()).knowing(unknownWords(claims, tokens));
        tokens = tokenise(analyzer, claims, tokens, threads);

        Vocabulary vocabulary = new Vocabulary();
        Set<String> unspacedWords = new HashSet<>();
        for (int i = 0; i < claims.size(); i++) {
            if (claims.get(i).stored()) {
                vocabulary.count(tokens.get(i));
            }
            for (Token token : Analyzer.mayBeUnspaced(claims.get(i).text()) ? tokens.get(i) : List.<Token>of()) {
                if (token.isUnspaced() && token.isContent()) {
                    unspacedWords.add(token.folded());
                }
            }
        }
        List<List<Token>> settled = tokens;
        Analyzer ofClaims = analyzer;
        List<Statement> statements = Batches.inOrder(claims.size(), threads, (first, end) -> {
            List<Statement> batch = new ArrayList<>();
            for (int i = first; i < end; i++) {
                String text = claims.get(i).text();
                batch.addAll(Statement.of(
                        i,
                        new Passage(text, settled.get(i), names),
                        vocabulary,
                        WordFrequency.of(ofClaims.languageOf(text))));
            }
            return batch;
        });
        return new Household(analyzer.knowing(unspacedWords), names, statements);
    }

    Passage read(String text) {
        return Passage.ofMessage(text, analyzer, names);
    }

    /** Newly learnt names change only how unspaced text is cut, so other tokens are kept. */
    private static List<List<Token>> tokenise(
            Analyzer analyzer, List<Claim> claims, @Nullable List<List<Token>> earlier, int threads) {
        return Batches.each(IntStream.range(0, claims.size()).boxed().toList(), threads, i -> {
            String text = claims.get(i).text();
            return earlier == null || Analyzer.mayBeUnspaced(text) ? analyzer.tokens(text) : earlier.get(i);
        });
    }

    private static String usualLanguage(Analyzer analyzer, List<Claim> claims) {
        Map<String, Integer> counts = new TreeMap<>();
        claims.stream()
                .limit(LANGUAGE_SAMPLE)
                .forEach(claim -> counts.merge(analyzer.languageOf(claim.text()), 1, Integer::sum));
        return counts.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse("en");
    }

    /** The dictionary cuts a word that it lacks into single characters; a run of them is one word. */
    private static Set<String> unknownWords(List<Claim> claims, List<List<Token>> tokensOfClaims) {
        Set<String> words = new HashSet<>();
        for (int claim = 0; claim < claims.size(); claim++) {
            List<Token> tokens =
                    Analyzer.mayBeUnspaced(claims.get(claim).text()) ? tokensOfClaims.get(claim) : List.of();
            for (int first = 0; first < tokens.size(); first++) {
                int end = first;
                while (end < tokens.size()
                        && isStray(tokens.get(end))
                        && tokens.get(end).range().start()
                                == tokens.get(first).range().start() + end - first) {
                    end++;
                }
                if (end - first > 1) {
                    words.add(tokens.subList(first, end).stream()
                            .map(Token::folded)
                            .collect(Collectors.joining()));
                    first = end - 1;
                }
            }
        }
        return words;
    }

    private static boolean isStray(Token token) {
        return token.folded().length() == 1 && token.isUnspaced() && token.isContent() && !token.is(WordClass.LISTED);
    }
}
