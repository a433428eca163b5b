package dreamlog.projections.forgetting;

import dreamlog.projections.language.Analyzer;
import dreamlog.projections.language.WordClass;
import dreamlog.projections.language.WordSettings;
import dreamlog.projections.text.Claims;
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
    private final List<String> wordings;
    private final Set<String> inUse = new HashSet<>();
    private final String phrase;
    private final List<Sought> phraseWords;

    /** No word of the surviving texts is distinctive: they are the other facts, and the names of those who chat here. */
    public Traces(WordSettings words, List<String> statements, Optional<String> phrase, List<String> surviving) {
        analyzer = new Analyzer(words);
        wordings = Stream.concat(statements.stream(), phrase.stream()).toList();
        for (String text : wordings.isEmpty() ? List.<String>of() : surviving) {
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
     * What stays of a claim of memory: all of it, nothing, or less. Nothing undoes that, so this errs towards keeping.
     *
     * @param inProfile whether the claim is of USER.md, where one that names nobody is about the owner
     */
    public String leftOf(String claim, boolean inProfile, List<String> ownersNames) {
        Passage passage = new Passage(analyzer, claim);
        if (holdsPhrase(passage)) {
            String rest = new Excision(analyzer, phraseWords, this::holdsPhrase).of(passage);
            return rest.equals(passage.text()) ? claim : rest;
        }
        boolean owners = inProfile || passage.tokens().stream().limit(1).anyMatch(token -> token.is(WordClass.USER));
        boolean goes = statements.stream()
                .anyMatch(statement -> statement.isAllOf(passage)
                        && !(owners
                                && statement.isAboutNoneOf(Stream.concat(
                                        Stream.of(passage),
                                        ownersNames.stream().map(name -> new Passage(analyzer, name))))));
        return goes ? "" : claim;
    }

    /** What stays of a whole entry or fact. */
    public String leftOf(String entry) {
        List<Claims.Claim> claims = Claims.of(entry);
        String rest = entry;
        for (int at = claims.size() - 1; at >= 0; at--) {
            // An edit moves only what follows it, but may give the claim before it its full stop.
            int start = claims.get(at).start();
            Claims.Claim claim = Claims.around(rest, start, start + 1);
            String left = leftOf(claim.of(rest), false, List.of());
            rest = left.equals(claim.of(rest)) ? rest : Claims.edited(rest, claim, left.isEmpty() ? null : left);
        }
        return rest.strip();
    }

    /** Recognises what may say the same in other words. */
    public Allusions allusions() {
        return new Allusions(analyzer, wordings, inUse);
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
