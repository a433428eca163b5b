package dreamlog.projections.reading;

import dreamlog.events.PersonEvent.Answer;
import dreamlog.projections.language.Analyzer;
import dreamlog.projections.language.Token;
import dreamlog.projections.language.WordClass;
import dreamlog.projections.language.WordSettings;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Finds answers to merge questions in a person's own words: "yes D-17", "нет, D-17 разные". When in doubt, there is none. */
public final class PlainAnswers {
    private static final int LONGEST = 200;
    private static final int OTHER_WORDS = 2;
    private static final Pattern NUMBER = Pattern.compile("(?<![A-Za-zА-Яа-я0-9])[DdДд][-‐‑–]?(\\d{1,9})(?!\\d)");
    private static final long DOUBT = WordClass.maskOf(WordClass.QUESTION, WordClass.WISH, WordClass.HEARSAY);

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
        if (analyzer.tokens(words).stream().anyMatch(token -> token.isAny(DOUBT))) {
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

    private static Optional<Answer> answerIn(Analyzer analyzer, String rest) {
        List<Token> tokens = analyzer.tokens(rest);
        if (tokens.isEmpty() || tokens.stream().filter(Token::isContent).count() > OTHER_WORDS) {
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
