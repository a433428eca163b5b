package dreamlog.projections.forgetting;

import dreamlog.projections.language.Analyzer;
import dreamlog.projections.language.Token;
import dreamlog.projections.language.WordClass;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A text that is being searched. Most hold nothing of interest, so it is analysed only when its letters suggest it. */
public final class Passage {
    private static final Pattern SENTENCE_END = Pattern.compile("(?<=[.!?;])(?=\\s)|(?<=[\\n。！？；])");

    private final Analyzer analyzer;
    private final String text;
    private final String bare;
    private @Nullable List<Token> tokens;

    Passage(Analyzer analyzer, String text) {
        this.analyzer = analyzer;
        this.text = Spelling.visible(text);
        bare = Spelling.bare(text);
    }

    /** Joined again, they are the text. */
    public static List<String> sentences(String text) {
        return SENTENCE_END.splitAsStream(text).toList();
    }

    Stream<Passage> sentences() {
        return sentences(text).stream().map(sentence -> new Passage(analyzer, sentence));
    }

    /** One string for a word in all its inflections, or a number however it is written. */
    static String keyOf(Token token) {
        return token.quantity() == null
                ? Spelling.bare(token.stem())
                : "#" + token.quantity().kind() + token.quantity().value();
    }

    String text() {
        return text;
    }

    String bare() {
        return bare;
    }

    String language() {
        return analyzer.languageOf(text);
    }

    List<Token> tokens() {
        if (tokens == null) {
            tokens = analyzer.tokens(text);
        }
        return tokens;
    }

    /** The content words and the numbers. */
    List<Token> content() {
        return tokens().stream()
                .filter(token -> token.isContent() || token.quantity() != null)
                .toList();
    }

    boolean negated() {
        return tokens().stream().anyMatch(token -> token.is(WordClass.NEGATION));
    }

    /** Whether it holds these bare words with no letter or digit joined to either end. */
    boolean holdsWhole(String words) {
        for (int at = bare.indexOf(words); at >= 0 && !words.isEmpty(); at = bare.indexOf(words, at + 1)) {
            if (!joined(at) && !joined(at + words.length())) {
                return true;
            }
        }
        return false;
    }

    private boolean joined(int at) {
        return at > 0 && at < bare.length() && spaced(bare.charAt(at - 1)) && spaced(bare.charAt(at));
    }

    /** From Thai on, scripts write no spaces or, as Korean does, join particles to a word. */
    private static boolean spaced(char c) {
        return c < 0xE00 && Character.isLetterOrDigit(c);
    }
}
