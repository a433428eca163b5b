package dreamlog.projections.language;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Turns text into tokens. The stages: choose the language, scan words and numerals (skipping
 * links), segment unspaced scripts, fold, stem, look each word up, then join phrases and numbers.
 * Thread-safe.
 */
public final class Analyzer {

    /** Anything longer is a hash or a key, which no stemmer should see. */
    private static final int LONGEST_WORD = 48;

    private static final int LONGEST_RUN = 2_000;
    private static final Range NOWHERE = new Range(0, 0);

    private static final Map<String, List<String>> WORD_LISTS = new ConcurrentHashMap<>();

    private final WordSettings settings;
    private final Set<String> meaningless = new HashSet<>();
    private final Language usual;
    private final Set<String> homeWords;
    private final TokenCache cache;
    private final boolean keepsTexts;

    public Analyzer(WordSettings settings) {
        this(settings, Languages.english(), Set.of(), new TokenCache(settings.cacheMegabytes()), false);
    }

    private Analyzer(
            WordSettings settings, Language usual, Set<String> homeWords, TokenCache cache, boolean keepsTexts) {
        this.keepsTexts = keepsTexts;
        this.settings = settings;
        this.usual = usual;
        this.homeWords = homeWords;
        this.cache = cache;
        for (List<String> words : List.of(settings.agentNames(), settings.extraStopwords())) {
            words.forEach(word -> meaningless.add(fold(word)));
        }
    }

    /** The codes of the languages that have a folder. */
    public static List<String> languages() {
        return Languages.all().stream().map(language -> language.code).toList();
    }

    /** The lines of {@code <language>/<name>.txt}, without comments; empty if there is no such file. */
    public static List<String> wordList(String language, String name) {
        return WORD_LISTS.computeIfAbsent(language + "/" + name + ".txt", path -> List.copyOf(ListFile.lines(path)));
    }

    /** A word as {@link Token#folded()} would have it. */
    public static String fold(String word) {
        boolean han = !word.isEmpty() && Script.of(word.charAt(0)) == Script.HAN;
        return Folding.fold(han ? SimplifiedChinese.fold(word) : word);
    }

    /** An analyzer that takes a text of unclear language to be in this one. */
    public Analyzer preferring(String language) {
        return new Analyzer(settings, Languages.named(language), homeWords, cache, keepsTexts);
    }

    /** An analyzer that keeps each whole text's tokens, for itself and for all that were derived with it. */
    public Analyzer keepingTexts() {
        return new Analyzer(settings, usual, homeWords, cache, true);
    }

    /** An analyzer that keeps these words whole in scripts without spaces. */
    public Analyzer knowing(Collection<String> words) {
        Set<String> known = new HashSet<>(homeWords);
        for (String word : words) {
            if (word.length() > 1 && Script.of(word.charAt(0)).isUnspaced()) {
                known.add(word);
                known.add(fold(word));
            }
        }
        return new Analyzer(settings, usual, known, cache, keepsTexts);
    }

    public WordSettings settings() {
        return settings;
    }

    /** A code such as "en"; "und" for a script that no folder covers. */
    public String languageOf(String text) {
        return languageOf(text, cache.text(text)).code;
    }

    private Language languageOf(String text, TokenCache.@Nullable Analysed known) {
        return known != null && known.usual().equals(usual) ? known.language() : Languages.of(text, usual);
    }

    /** The stems of the content words, in order and with repeats. */
    public List<String> contentStems(String text) {
        return tokens(text).stream().filter(Token::isContent).map(Token::stem).toList();
    }

    public List<Token> tokens(String text) {
        TokenCache.Analysed known = cache.text(text);
        Language main = languageOf(text, known);
        if (known != null && known.language().equals(main)) {
            return known.tokens();
        }
        List<Token> tokens = tokens(text, new Range(0, text.length()), main);
        // How unspaced text is cut depends on the words that each analyzer knows.
        if (keepsTexts && known == null && !mayBeUnspaced(text)) {
            tokens = List.copyOf(tokens);
            cache.keep(text, new TokenCache.Analysed(usual, main, tokens));
        }
        return tokens;
    }

    public static boolean mayBeUnspaced(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) >= 0xE00 && Script.of(text.codePointAt(i)).isUnspaced()) {
                return true;
            }
        }
        return false;
    }

    /** The tokens of one part of a text, with offsets into the whole. */
    public List<Token> tokens(String text, Range part) {
        return part.end() - part.start() == text.length()
                ? tokens(text)
                : tokens(text, part, Languages.of(part.of(text), usual));
    }

    private List<Token> tokens(String text, Range part, Language main) {
        List<Token> tokens = new ArrayList<>();
        for (int start = part.start(); start < part.end(); ) {
            int c = text.codePointAt(start);
            Script script = Script.of(c);
            if (script == Script.NONE) {
                start += Character.charCount(c);
            } else if (script == Script.LATIN && isLinkAt(text, start)) {
                start = linkEnd(text, start);
            } else {
                int end = script == Script.DIGIT ? Numerals.end(text, start) : wordEnd(text, start, script);
                boolean own = script == Script.LATIN || script == Script.DIGIT || script.continuesWith(main.script);
                add(text, new Range(start, end), script, own ? main : Languages.writtenIn(script), tokens);
                start = end;
            }
        }
        return Numerals.join(text, Phrases.join(text, tokens, main.lexicon()));
    }

    private void add(String text, Range range, Script script, Language language, List<Token> tokens) {
        String written = range.of(text);
        int start = range.start();
        if (script.isUnspaced()) {
            String run = language.script == Script.HAN ? SimplifiedChinese.fold(written) : written;
            for (int end : Segmenter.wordEnds(run, language.lexicon(), homeWords)) {
                tokens.add(word(text, new Range(start, range.start() + end), language));
                start = range.start() + end;
            }
            return;
        }
        int apostrophe = language.elisions.isEmpty() ? -1 : Math.max(written.indexOf('\''), written.indexOf('’'));
        if (apostrophe > 0 && language.elisions.contains(Folding.fold(written.substring(0, apostrophe)))) {
            tokens.add(word(text, new Range(start, start + apostrophe), language));
            start += apostrophe + 1;
        }
        tokens.add(
                start == range.start()
                        ? word(text, range, written, language)
                        : word(text, new Range(start, range.end()), language));
    }

    private Token word(String text, Range range, Language language) {
        return word(text, range, range.of(text), language);
    }

    private Token word(String text, Range range, String written, Language language) {
        Map<String, Token> words = cache.wordsOf(language);
        Token word = words.get(written);
        if (word == null) {
            word = describe(written, language);
            if (written.length() <= LONGEST_WORD) {
                cache.keep(words, written, word);
            }
        }
        boolean nameLike = word.is(WordClass.CAPITALISED) && word.isContent() && !opensSentence(text, range.start());
        return new Token(
                range,
                word.folded(),
                word.stem(),
                word.classes() | (nameLike ? WordClass.NAME_LIKE.bit() : 0),
                word.meanings(),
                word.quantity());
    }

    private Token describe(String written, Language language) {
        String folded = language.fold(written);
        if (Script.of(written.charAt(0)) == Script.DIGIT) {
            return new Token(NOWHERE, folded, folded, WordClass.NUMBER.bit(), List.of(), Numerals.parse(folded));
        }
        if (folded.length() > LONGEST_WORD) {
            return new Token(NOWHERE, folded, folded, 0, List.of(), null);
        }
        String stem = language.stem(folded);
        Lexicon.Entry entry = language.lexicon().lookUp(folded, stem);
        Token token = new Token(NOWHERE, folded, stem, entry.classes, List.copyOf(entry.meanings), entry.quantity);
        long more = Character.isUpperCase(written.charAt(0)) ? WordClass.CAPITALISED.bit() : 0;
        more |= folded.endsWith("'s") ? WordClass.OWNER.bit() : 0;
        more |= language.statesSubjects ? WordClass.NEEDS_SUBJECT.bit() : 0;
        more |= language.isDerived(folded, stem) ? WordClass.DERIVED.bit() : 0;
        more |= meaningless.contains(folded) || isTooShort(token) ? WordClass.STOPWORD.bit() : 0;
        for (String form : language.negatedForms) {
            more |= folded.indexOf(form, 1) > 0 ? WordClass.NEGATED_FORM.bit() : 0;
        }
        return token.with(more);
    }

    /** The lists tell which short words matter, so a least length applies only where a home has raised it. */
    private boolean isTooShort(Token token) {
        boolean latin = Script.of(token.folded().charAt(0)) == Script.LATIN;
        int least = latin ? settings.minLatinLength() : settings.minOtherLength();
        int usualLeast = latin ? WordSettings.DEFAULT.minLatinLength() : WordSettings.DEFAULT.minOtherLength();
        return least > usualLeast && token.folded().length() < least && !token.isUnspaced();
    }

    private static int wordEnd(String text, int start, Script script) {
        int end = start;
        while (end < text.length() && (!script.isUnspaced() || end - start < LONGEST_RUN)) {
            int c = text.codePointAt(end);
            boolean apostrophe = (c == '\'' || c == '’')
                    && script == Script.LATIN
                    && end + 1 < text.length()
                    && Script.of(text.charAt(end + 1)) == Script.LATIN;
            boolean accent = c >= 0x300 && c < 0x370;
            if (!script.continuesWith(Script.of(c)) && !apostrophe && !accent) {
                break;
            }
            end += Character.charCount(c);
        }
        return end;
    }

    private static boolean opensSentence(String text, int start) {
        int before = start - 1;
        while (before >= 0 && text.charAt(before) == ' ') {
            before--;
        }
        return before < 0 || ".!?\n".indexOf(text.charAt(before)) >= 0;
    }

    private static boolean isLinkAt(String text, int start) {
        char first = (char) (text.charAt(start) | 0x20);
        if (first != 'h' && first != 'w') {
            return false;
        }
        return text.regionMatches(true, start, "http://", 0, 7)
                || text.regionMatches(true, start, "https://", 0, 8)
                || text.startsWith("www.", start);
    }

    private static int linkEnd(String text, int start) {
        int end = start;
        while (end < text.length() && text.charAt(end) > ' ' && text.charAt(end) < 0x2000) {
            end++;
        }
        return end;
    }
}
