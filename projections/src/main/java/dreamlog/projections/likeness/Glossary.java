package dreamlog.projections.likeness;

import dreamlog.projections.language.Analyzer;
import dreamlog.projections.language.Token;
import dreamlog.projections.language.WordSettings;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** One language's {@code likeness.txt}, read on first use and never changed afterwards. */
final class Glossary {
    private static final Map<String, Glossary> LOADED = new ConcurrentHashMap<>();
    private static final int SHORTEST_ROOT = 4;
    private static final Set<WordRole> GRAMMAR = EnumSet.of(
            WordRole.GLUE, WordRole.AND, WordRole.PAST, WordRole.FUTURE, WordRole.NOT, WordRole.PASSIVE, WordRole.HALF);

    /** What the file says of a word and its synonyms. */
    static final class Entry {
        final String key;
        final Set<WordRole> roles = EnumSet.noneOf(WordRole.class);
        String group = "";
        boolean content;

        Entry(String key) {
            this.key = key;
        }
    }

    private final Map<String, Entry> byForm = new HashMap<>();
    private final Map<String, Entry> byStem = new HashMap<>();
    private final List<String> pastEndings = new ArrayList<>();
    private final List<String> presentEndings = new ArrayList<>();
    private final Set<String> phraseOpeners = new HashSet<>();
    private final List<String> suffixes = new ArrayList<>();
    private final Analyzer stemmer;

    private Glossary(String language) {
        stemmer = new Analyzer(WordSettings.DEFAULT).preferring(language);
        List<String> lines = Analyzer.wordList(language, "likeness");
        // Synonyms go first, so that a role given to one of them reaches all.
        lines.stream().filter(line -> line.startsWith("SAME ")).forEach(this::add);
        lines.stream().filter(line -> !line.startsWith("SAME ")).forEach(this::add);
    }

    static Glossary of(String language) {
        Glossary loaded = LOADED.get(language);
        return loaded == null ? LOADED.computeIfAbsent(language, Glossary::new) : loaded;
    }

    @Nullable
    Entry form(String folded) {
        return byForm.get(folded);
    }

    @Nullable
    Entry word(Token token) {
        Entry exact = byForm.get(token.folded());
        return exact != null || !token.isContent() ? exact : byStem.get(token.stem());
    }

    @Nullable
    Entry phrase(Token first, Token second) {
        return phraseOpeners.contains(first.folded()) ? byForm.get(first.folded() + " " + second.folded()) : null;
    }

    @Nullable
    WordRole tenseOf(String folded) {
        return endsWithAny(folded, pastEndings)
                ? WordRole.PAST_FORM
                : endsWithAny(folded, presentEndings) ? WordRole.PRESENT_FORM : null;
    }

    /** The stem without its longest listed suffix, so that a noun meets its adjective. */
    String root(String stem) {
        int length = stem.length();
        for (String suffix : suffixes) {
            if (stem.endsWith(suffix) && stem.length() - suffix.length() >= SHORTEST_ROOT) {
                length = Math.min(length, stem.length() - suffix.length());
            }
        }
        return stem.substring(0, length);
    }

    private static boolean endsWithAny(String word, List<String> endings) {
        for (String ending : endings) {
            if (word.endsWith(ending)) {
                return true;
            }
        }
        return false;
    }

    private void add(String line) {
        String[] words = line.split(" ", -1);
        WordRole role = WordRole.valueOf(words[0]);
        Entry synonyms = null;
        for (int i = 1; i < words.length; i++) {
            String form = Analyzer.fold(words[i]).replace('_', ' ');
            if (form.startsWith("*")) {
                (role == WordRole.SUFFIX ? suffixes : role == WordRole.PAST_FORM ? pastEndings : presentEndings)
                        .add(form.substring(1));
                continue;
            }
            String stem = GRAMMAR.contains(role) ? form : stem(form);
            Entry entry = synonyms != null ? synonyms : byForm.getOrDefault(form, new Entry(stem));
            synonyms = role == WordRole.SAME ? entry : null;
            byForm.put(form, entry);
            if (form.indexOf(' ') > 0) {
                phraseOpeners.add(form.substring(0, form.indexOf(' ')));
            }
            entry.roles.add(role);
            if (!GRAMMAR.contains(role)) {
                entry.content = true;
                byStem.putIfAbsent(stem, entry);
            }
            if (role == WordRole.OPPOSED || role == WordRole.SINGLE) {
                entry.group = role + words[1];
            }
        }
    }

    private String stem(String form) {
        if (Character.isIdeographic(form.charAt(0))) {
            return form;
        }
        List<Token> tokens = stemmer.tokens(form);
        return tokens.size() == 1 ? tokens.get(0).stem() : form;
    }
}
