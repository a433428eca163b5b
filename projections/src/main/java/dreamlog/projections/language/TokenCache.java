package dreamlog.projections.language;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** What the analyzers of one home have worked out. It has a budget, and so may change the speed but never a result. */
final class TokenCache {
    private static final int WORDS_PER_MEGABYTE = 400;
    private static final int CHARACTERS_PER_MEGABYTE = 24_000;

    /** A text's tokens, which hold for any analyzer that takes it to be in the same language. */
    record Analysed(Language usual, Language language, List<Token> tokens) {}

    private final Map<Language, Map<String, Token>> words = new ConcurrentHashMap<>();
    private final Map<String, Analysed> texts = new ConcurrentHashMap<>();
    private final long mostWords;
    private final AtomicLong charactersLeft;

    TokenCache(int megabytes) {
        mostWords = (long) megabytes * WORDS_PER_MEGABYTE;
        charactersLeft = new AtomicLong((long) megabytes * CHARACTERS_PER_MEGABYTE);
    }

    Map<String, Token> wordsOf(Language language) {
        Map<String, Token> known = words.get(language);
        return known == null ? words.computeIfAbsent(language, any -> new ConcurrentHashMap<>(1 << 12)) : known;
    }

    void keep(Map<String, Token> wordsOfLanguage, String written, Token word) {
        if (wordsOfLanguage.size() < mostWords) {
            wordsOfLanguage.put(written, word);
        }
    }

    @Nullable
    Analysed text(String text) {
        return texts.get(text);
    }

    void keep(String text, Analysed analysed) {
        if (charactersLeft.addAndGet(-text.length()) >= 0) {
            texts.put(text, analysed);
        }
    }
}
