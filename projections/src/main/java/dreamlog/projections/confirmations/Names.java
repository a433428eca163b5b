package dreamlog.projections.confirmations;

import dreamlog.projections.language.Analyzer;
import dreamlog.projections.language.Token;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The people of a home, and every spelling by which a text may name one. */
final class Names {
    private static final int SHORTEST_BASE = 2;

    /** A Russian name loses these before the ending of a case. */
    private static final String RUSSIAN_LAST_LETTERS = "аяйьыиуею";

    private final Analyzer analyzer;
    private final Map<String, String> bySpelling = new HashMap<>();
    private final Map<String, String> byStem = new HashMap<>();
    private final Map<String, String> byId = new HashMap<>();
    private final Set<String> dictionaryForms = new HashSet<>();
    private final List<String> endings = new ArrayList<>();

    Names(Analyzer analyzer) {
        this.analyzer = analyzer;
        for (String language : Analyzer.languages()) {
            endings.addAll(Analyzer.wordList(language, "name-endings"));
        }
    }

    void add(Person person) {
        String key = add(person.name());
        if (key != null) {
            person.ids().forEach(id -> byId.putIfAbsent(id, key));
            person.nicknames().forEach(nickname -> spell(firstWord(nickname), key));
        }
    }

    /** Learns a name and returns the key of its bearer; none if the name has no letters. */
    @Nullable
    String add(String name) {
        String word = firstWord(name);
        if (word.isEmpty()) {
            return null;
        }
        String key = bySpelling.getOrDefault(word, word);
        spell(word, key);
        return key;
    }

    @Nullable
    String speakerOf(Utterance utterance) {
        String byAccount = utterance.speakerId() == null ? null : byId.get(utterance.speakerId());
        String name = utterance.speakerName();
        return byAccount != null || name == null ? byAccount : bySpelling.get(firstWord(name));
    }

    @Nullable
    String personOf(Token token) {
        String person = bySpelling.get(token.folded());
        return person != null || !token.isContent() ? person : byStem.get(token.stem());
    }

    /** "Сестра Кирилла" is another person, while "my son Alfie" is Alfie. */
    boolean isInflected(Token token) {
        return !dictionaryForms.contains(token.folded());
    }

    Set<String> dictionaryForms() {
        return dictionaryForms;
    }

    private void spell(String word, String key) {
        if (word.isEmpty() || !dictionaryForms.add(word)) {
            return;
        }
        bySpelling.put(word, key);
        char last = word.charAt(word.length() - 1);
        boolean cyrillic = last >= 'а' && last <= 'я';
        String base = cyrillic && RUSSIAN_LAST_LETTERS.indexOf(last) >= 0 ? word.substring(0, word.length() - 1) : word;
        for (String ending : endings) {
            boolean sameScript = cyrillic == (ending.charAt(0) >= 'а');
            if (base.length() >= SHORTEST_BASE && sameScript) {
                bySpelling.putIfAbsent(base + ending, key);
            }
        }
        // A short Latin name is the stem of too many words, and an East Asian one has two or three characters.
        boolean eastAsian = last >= 0x3000;
        if (!cyrillic && (eastAsian ? word.length() == 2 || word.length() == 3 : word.length() > 3)) {
            byStem.putIfAbsent(word, key);
        }
    }

    private String firstWord(String name) {
        List<Token> tokens = analyzer.knowing(List.of(name)).tokens(name);
        if (tokens.isEmpty()) {
            return "";
        }
        Token first = tokens.get(0);
        int end = first.range().end();
        for (Token token : tokens) {
            end = token.isUnspaced() && token.range().start() == end
                    ? token.range().end()
                    : end;
        }
        return Analyzer.fold(name.substring(first.range().start(), end));
    }
}
