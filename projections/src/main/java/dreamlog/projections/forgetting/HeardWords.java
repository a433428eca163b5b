package dreamlog.projections.forgetting;

import dreamlog.projections.language.Analyzer;
import dreamlog.projections.language.Token;
import dreamlog.projections.language.WordSettings;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * A forget keeps no trace of single words, so any rare word may be a forgotten one. But not one that the log still holds,
 * or that a person has just said.
 */
public final class HeardWords {
    private final Analyzer analyzer = new Analyzer(WordSettings.DEFAULT);
    private final Rarity rarity = new Rarity(analyzer);
    private final Supplier<Stream<String>> held;
    private final Set<String> heard = new HashSet<>();
    private boolean gathered;

    /** @param held texts of the log. It is asked at most once, when a rare word calls for it */
    public HeardWords(Supplier<Stream<String>> held) {
        this.held = held;
    }

    public void hear(String text) {
        Passage passage = new Passage(analyzer, text);
        passage.tokens().forEach(token -> heard.add(token.stem()));
        Rarity.codesIn(passage.bare()).forEach(heard::add);
    }

    /** Whether every rare word and code of a text has been heard. */
    public boolean cover(String text) {
        Passage passage = new Passage(analyzer, text);
        String language = passage.language();
        List<String> rare = Stream.concat(
                        passage.tokens().stream()
                                .filter(token -> rarity.isRare(token, language))
                                .map(Token::stem),
                        Rarity.codesIn(passage.bare()))
                .toList();
        if (!gathered && !heard.containsAll(rare)) {
            gathered = true;
            held.get().forEach(this::hear);
        }
        return heard.containsAll(rare);
    }
}
