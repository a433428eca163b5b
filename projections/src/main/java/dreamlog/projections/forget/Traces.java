package dreamlog.projections.forget;

import dreamlog.projections.language.Analyzer;
import dreamlog.projections.language.WordClass;
import dreamlog.projections.language.WordSettings;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Recognises what is being forgotten, at two strengths. {@link #test} is for our own copies and errs towards a match,
 * since findings outlive the text that they came from. {@link #statedIn} is for what a person wrote.
 */
public final class Traces implements Predicate<String> {
    private final Analyzer analyzer;
    private final List<Statement> statements;
    private final List<String> codes;
    private final List<Pattern> codePatterns;
    private final String phrase;
    private final List<Sought> phraseWords;

    /** No word of the surviving texts is distinctive: they are the other facts, and the names of those who chat here. */
    public Traces(WordSettings words, List<String> statements, Optional<String> phrase, List<String> surviving) {
        analyzer = new Analyzer(words);
        Set<String> inUse = new HashSet<>();
        for (String text : statements.isEmpty() ? List.<String>of() : surviving) {
            Passage passage = new Passage(analyzer, text);
            passage.tokens().forEach(token -> inUse.add(token.stem()));
            Rarity.codesIn(passage.bare()).forEach(inUse::add);
        }
        Rarity rarity = new Rarity(analyzer);
        this.statements = statements.stream()
                .map(text -> new Statement(
                        analyzer,
                        text,
                        (token, language) -> !inUse.contains(token.stem()) && rarity.isRare(token, language)))
                .toList();
        codes = statements.stream()
                .map(Spelling::bare)
                .flatMap(Rarity::codesIn)
                .filter(code -> !inUse.contains(code))
                .distinct()
                .toList();
        codePatterns = codes.stream().map(Rarity::patternOf).toList();
        Passage typed = new Passage(analyzer, phrase.orElse(""));
        this.phrase = typed.bare().strip().replaceFirst("(?<=[^.!?。])[.!?。]+$", "");
        phraseWords = typed.tokens().stream()
                .map(token -> Sought.of(token, typed.language()))
                .toList();
    }

    /** Whether the text states it, or holds a distinctive word of it. */
    @Override
    public boolean test(String text) {
        if (statements.isEmpty() && phrase.isEmpty()) {
            return false;
        }
        Passage passage = new Passage(analyzer, text);
        return holdsPhrase(passage)
                || codePatterns.stream()
                        .anyMatch(code -> code.matcher(passage.bare()).find())
                || statements.stream().anyMatch(statement -> statement.leavesATraceIn(passage));
    }

    /** A far cheaper test, of a text's UTF-8 bytes, that lets through at least what {@link #test} matches. Any thread may use it. */
    public Predicate<byte[]> sieve() {
        List<Sieve> sieves = new ArrayList<>();
        for (Statement statement : statements) {
            sieves.add(statement.sieve(codes));
        }
        if (!phrase.isEmpty()) {
            sieves.add(new Sieve(
                    List.of(phrase),
                    phraseWords.stream().map(Sought::beginning).toList(),
                    Math.max(1, phraseWords.size())));
        }
        return sieves.stream()
                .<Predicate<byte[]>>map(sieve -> sieve)
                .reduce(Predicate::or)
                .orElse(text -> false);
    }

    /** Whether the text says what a fact said, or holds the phrase. */
    public boolean statedIn(String text) {
        Passage passage = new Passage(analyzer, text);
        return holdsPhrase(passage) || statements.stream().anyMatch(statement -> statement.isStatedIn(passage));
    }

    /**
     * Whether a claim of memory can go without taking anything else along. Nothing undoes that, so this errs towards no.
     *
     * @param inProfile whether the claim is of USER.md, where one that names nobody is about the owner
     */
    public boolean isAllOf(String claim, boolean inProfile, List<String> ownersNames) {
        Passage passage = new Passage(analyzer, claim);
        boolean owners = inProfile || passage.tokens().stream().limit(1).anyMatch(token -> token.is(WordClass.USER));
        return holdsPhrase(passage)
                || statements.stream()
                        .anyMatch(statement -> statement.isAllOf(passage)
                                && !(owners
                                        && statement.isAboutNoneOf(Stream.concat(
                                                Stream.of(passage),
                                                ownersNames.stream().map(name -> new Passage(analyzer, name))))));
    }

    /** Its words in one sentence, each whole and in any inflection. */
    private boolean holdsPhrase(Passage text) {
        return text.holdsWhole(phrase)
                || (!phraseWords.isEmpty()
                        && phraseWords.stream().allMatch(word -> word.mayBeIn(text))
                        && text.sentences()
                                .anyMatch(sentence -> phraseWords.stream().allMatch(word -> word.isIn(sentence))));
    }
}
