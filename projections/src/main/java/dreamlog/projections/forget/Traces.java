package dreamlog.projections.forget;

import dreamlog.projections.language.Analyzer;
import dreamlog.projections.language.Token;
import dreamlog.projections.language.WordSettings;
import dreamlog.projections.text.Excerpts;
import dreamlog.projections.text.Fingerprints;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Recognises what is being forgotten in any text. It errs towards a match, since findings outlive the text that they
 * came from. A text matches if it states one of the statements, or holds a distinctive word of one: a content word
 * that is in no surviving fact. A phrase matches only as a whole, in any inflection.
 */
public final class Traces implements Predicate<String> {
    /** Words of this length or more also match inside others, as in a link, a tag or a compound. */
    private static final int LONG_WORD = 6;

    private static final int PREFIX = 3;

    private final Analyzer analyzer;
    private final Set<String> wholes = new HashSet<>();
    private final Set<String> distinctive = new HashSet<>();
    private final List<Set<String>> stemSets = new ArrayList<>();

    /** A text with none of these beginnings of words cannot match by its stems, so it is never analysed. */
    private final Set<String> beginnings = new HashSet<>();

    private boolean unspaced;

    public Traces(WordSettings words, List<String> statements, Optional<String> phrase, List<String> survivingFacts) {
        analyzer = new Analyzer(words);
        Set<String> surviving = new HashSet<>();
        if (!statements.isEmpty()) {
            survivingFacts.forEach(fact -> analyzer.tokens(fact).forEach(token -> surviving.add(token.stem())));
        }
        for (String statement : statements) {
            addWhole(statement);
            for (Token token : analyzer.tokens(statement)) {
                String word = plain(token.range().of(statement));
                boolean telling = token.isContent() && (word.length() > 2 || token.isUnspaced());
                if (telling && !surviving.contains(token.stem())) {
                    distinctive.add(token.stem());
                    addBeginning(token, word);
                    if (word.length() >= LONG_WORD || (token.isUnspaced() && word.length() > 1)) {
                        wholes.add(word);
                    }
                }
            }
        }
        phrase.ifPresent(this::addWhole);
    }

    private void addWhole(String text) {
        String whole = plain(text).replaceFirst("[.!?。]+$", "");
        if (!whole.isBlank()) {
            wholes.add(whole);
        }
        List<Token> content =
                analyzer.tokens(text).stream().filter(Token::isContent).toList();
        content.stream()
                .max(Comparator.comparingInt(token -> token.stem().length()))
                .ifPresent(longest -> {
                    stemSets.add(content.stream().map(Token::stem).collect(Collectors.toSet()));
                    addBeginning(longest, plain(longest.range().of(text)));
                });
    }

    private void addBeginning(Token token, String word) {
        unspaced |= token.isUnspaced();
        int length = Math.max(PREFIX, token.stem().length() - 1);
        beginnings.add(Excerpts.first(word, Math.min(length, Math.max(PREFIX, word.length() - PREFIX))));
        beginnings.add(Excerpts.first(token.stem(), length));
    }

    private static boolean holdsAny(String text, Set<String> pieces) {
        for (String piece : pieces) {
            if (text.contains(piece)) {
                return true;
            }
        }
        return false;
    }

    private static String plain(String text) {
        return Fingerprints.normalised(text);
    }

    @Override
    public boolean test(String text) {
        if (wholes.isEmpty()) {
            return false;
        }
        String plain = plain(text);
        if (holdsAny(plain, wholes)) {
            return true;
        }
        // Traditional and Simplified forms share no beginning, and a word may be typed with other accents.
        boolean mayDiffer = false;
        for (int i = 0; i < plain.length() && !mayDiffer; i++) {
            char c = plain.charAt(i);
            mayDiffer = (unspaced && c >= 0x2e80) || (c >= 0xc0 && c < 0x250);
        }
        if (!mayDiffer && !holdsAny(plain, beginnings)) {
            return false;
        }
        Set<String> stems = analyzer.tokens(text).stream().map(Token::stem).collect(Collectors.toSet());
        return stems.stream().anyMatch(distinctive::contains)
                || stemSets.stream().anyMatch(stems::containsAll);
    }
}
