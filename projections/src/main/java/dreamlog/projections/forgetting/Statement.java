package dreamlog.projections.forgetting;

import dreamlog.projections.language.Analyzer;
import dreamlog.projections.language.Token;
import dreamlog.projections.language.WordClass;
import dreamlog.projections.likeness.DuplicateRule;
import dreamlog.projections.likeness.Wording;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One text of a fact that is being forgotten. */
final class Statement {
    private static final long FIRST_PERSON = WordClass.maskOf(WordClass.I, WordClass.MY, WordClass.USER);
    private static final long SOMEBODY = WordClass.maskOf(WordClass.PERSON, WordClass.GIVEN_NAME);
    private static final long JOINTS = WordClass.maskOf(WordClass.AND, WordClass.CONJUNCTION);
    private static final double SAME_CONTENT = 0.7;

    /** With fewer words than this, a sentence that holds them all may hold them by chance. */
    private static final int TELLING_WORDS = 3;

    private final Analyzer analyzer;
    private final Passage passage;
    private final String whole;
    private final List<Sought> words;
    private final List<Sought> distinctive;
    private final Set<String> keys;

    Statement(Analyzer analyzer, String text, BiPredicate<Token, String> isDistinctive) {
        this.analyzer = analyzer;
        passage = new Passage(analyzer, text);
        whole = passage.bare().strip().replaceFirst("[.!?。]+$", "");
        String language = passage.language();
        words = passage.content().stream()
                .map(token -> Sought.of(token, language))
                .toList();
        distinctive = passage.content().stream()
                .filter(token -> isDistinctive.test(token, language))
                .map(token -> Sought.of(token, language))
                .toList();
        keys = words.stream().map(Sought::key).collect(Collectors.toSet());
    }

    /** Lets through all in which it {@link #leavesATraceIn leaves a trace}, by the same count as {@link #mayBeStatedIn}, or that holds a code. */
    Sieve sieve(List<String> codes) {
        return new Sieve(
                Stream.of(Stream.of(whole), codes.stream(), distinctive.stream().map(Sought::beginning))
                        .flatMap(some -> some)
                        .toList(),
                words.stream()
                        .filter(word -> !word.key().startsWith("#"))
                        .map(Sought::beginning)
                        .toList(),
                Math.max(1, (words.size() + 2) / 3));
    }

    String text() {
        return passage.text();
    }

    boolean sharesAWordWith(Passage text) {
        return text.holdsWhole(whole)
                || words.stream()
                        .anyMatch(word -> word.mayBeIn(text) || word.key().startsWith("#"));
    }

    boolean leavesATraceIn(Passage text) {
        return distinctive.stream().anyMatch(word -> word.isIn(text)) || isStatedIn(text);
    }

    boolean isStatedIn(Passage text) {
        return text.holdsWhole(whole)
                || (mayBeStatedIn(text)
                        && text.sentences().anyMatch(sentence -> mayBeStatedIn(sentence) && isStatedBy(sentence)));
    }

    /** Whether a claim that states it joins no other clause to it, and is about nobody else: not "Noor's sister rents…". */
    boolean isAllOf(Passage claim) {
        List<Token> more = claim.content().stream()
                .filter(token -> !keys.contains(Passage.keyOf(token)))
                .toList();
        return isStatedIn(claim)
                && (more.isEmpty()
                        || (joints(claim) <= joints(passage)
                                && more.stream().noneMatch(token -> token.isAny(SOMEBODY))));
    }

    static long joints(Passage text) {
        return text.tokens().stream().filter(token -> token.isAny(JOINTS)).count()
                + text.text().chars().filter(c -> ",，、(|—".indexOf(c) >= 0).count();
    }

    /** Whether it begins with a name that none of these texts has. */
    boolean isAboutNoneOf(Stream<Passage> texts) {
        return named() && texts.noneMatch(words.get(0)::isIn);
    }

    private boolean named() {
        return !words.isEmpty()
                && words.get(0).capitalised()
                && passage.tokens().get(0).isContent();
    }

    private boolean mayBeStatedIn(Passage text) {
        long present = words.stream()
                .filter(word -> !word.key().startsWith("#") && word.mayBeIn(text))
                .count();
        return present > 0
                && (3 * present >= words.size() || distinctive.stream().anyMatch(word -> word.mayBeIn(text)));
    }

    private boolean isStatedBy(Passage sentence) {
        List<Token> content = sentence.content();
        if (content.isEmpty() || sentence.negated() != passage.negated()) {
            return false;
        }
        // "I take insulin" and "Takes insulin" leave out whom they are about.
        Token first = sentence.tokens().get(0);
        boolean unnamed = first.isAny(FIRST_PERSON) || keys.contains(Passage.keyOf(first));
        List<Sought> needed = words.subList(unnamed && named() ? 1 : 0, words.size());
        boolean saysNothingElse = content.stream().map(Passage::keyOf).allMatch(keys::contains);
        boolean all = !needed.isEmpty() && needed.stream().allMatch(word -> word.isIn(sentence));
        boolean telling = distinctive.stream().anyMatch(word -> !word.equals(words.get(0)) && word.isIn(sentence));
        return (all && (needed.size() >= TELLING_WORDS || telling || (saysNothingElse && content.size() > 1)))
                || (telling && saysNothingElse && sentence.tokens().size() > 1)
                || DuplicateRule.compare(
                                Wording.of(analyzer, passage.text()),
                                Wording.of(analyzer, sentence.text()),
                                SAME_CONTENT)
                        .isPresent();
    }
}
