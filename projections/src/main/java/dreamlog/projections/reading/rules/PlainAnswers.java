package dreamlog.projections.reading.rules;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dreamlog.events.PersonEvent.Answer;
import dreamlog.projections.language.Analyzer;
import dreamlog.projections.language.Token;
import dreamlog.projections.language.WordClass;
import dreamlog.projections.language.WordSettings;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds answers to questions in a person's own words: "yes D-17", "нет, D-17 разные". When in doubt, there is none. */
public final class PlainAnswers {
    private static final int LONGEST = 200;
    private static final long PLAIN = WordClass.maskOf(WordClass.YES, WordClass.NO, WordClass.THANKS);

    private static final Pattern NUMBER =
            Pattern.compile("(?<![A-Za-zА-Яа-я0-9])[DdДд][-‐‑–](\\d{1,9})(?![\\dA-Za-z])");
    private static final long DOUBT = WordClass.maskOf(WordClass.QUESTION, WordClass.WISH, WordClass.HEARSAY);

    /** Loaded late, because folding its Chinese words takes a third of a second and few messages hold a D-number. */
    private static final class AnswerWords {
        static final Set<String> ALL = answerWords();
    }

    private PlainAnswers() {}

    /** By D-number. */
    public static NavigableMap<Integer, Answer> in(String words) {
        NavigableMap<Integer, Answer> answers = new TreeMap<>();
        if (words.length() > LONGEST
                || words.chars().anyMatch(c -> "?？\"«“>".indexOf(c) >= 0)
                || !NUMBER.matcher(words).find()) {
            return answers;
        }
        Analyzer analyzer = new Analyzer(WordSettings.DEFAULT);
        String rest = NUMBER.matcher(words).replaceAll(" ");
        if (analyzer.tokens(rest).stream().anyMatch(token -> token.isAny(DOUBT) || !belongsToAnAnswer(token, rest))) {
            return answers;
        }
        List<String> parts = List.of(words.split("[,;.\\n，；。]", -1));
        boolean several =
                parts.stream().filter(part -> NUMBER.matcher(part).find()).count() > 1;
        for (String part : several ? parts : List.of(words)) {
            answerIn(analyzer, NUMBER.matcher(part).replaceAll(" "))
                    .ifPresent(answer -> NUMBER.matcher(part)
                            .results()
                            .forEach(number -> answers.put(Integer.valueOf(number.group(1)), answer)));
        }
        return answers;
    }

    private static boolean belongsToAnAnswer(Token token, String text) {
        return token.isAny(PLAIN)
                || AnswerWords.ALL.containsAll(
                        List.of(Analyzer.fold(token.range().of(text)).split("\\s+", -1)));
    }

    private static Set<String> answerWords() {
        try (InputStream in = requireNonNull(PlainAnswers.class.getResourceAsStream("answer-words.txt"))) {
            return new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.startsWith("#"))
                    .flatMap(line -> Stream.of(line.split(" ", -1)))
                    .map(Analyzer::fold)
                    .collect(Collectors.toSet());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Optional<Answer> answerIn(Analyzer analyzer, String rest) {
        List<Token> tokens = analyzer.tokens(rest);
        if (tokens.isEmpty()) {
            return Optional.empty();
        }
        Set<String> unsure = Set.copyOf(Analyzer.wordList(analyzer.languageOf(rest), "unsure"));
        if (tokens.stream()
                .anyMatch(token -> unsure.contains(Analyzer.fold(token.range().of(rest))))) {
            return Optional.empty();
        }
        List<Token> ends = List.of(tokens.get(0), tokens.get(tokens.size() - 1));
        // The last word of "no, not the same" is no yes.
        boolean lastDenied = tokens.stream().skip(1).anyMatch(token -> token.is(WordClass.NEGATION));
        boolean yes = ends.get(0).is(WordClass.YES) || (ends.get(1).is(WordClass.YES) && !lastDenied);
        boolean no = ends.stream().anyMatch(token -> token.is(WordClass.NO));
        boolean negated = tokens.stream().anyMatch(token -> token.is(WordClass.NEGATION) || token.is(WordClass.NO));
        if (yes && !negated) {
            return Optional.of(Answer.YES);
        }
        return no && !yes ? Optional.of(Answer.NO) : Optional.empty();
    }
}
