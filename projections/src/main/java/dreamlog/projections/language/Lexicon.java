package dreamlog.projections.language;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The word lists of one language, by folded form, by stem and by prefix. Read-only once built. */
final class Lexicon {
    /** What the lists say of one word or phrase. */
    static final class Entry {
        long classes;
        final List<Meaning> meanings = new ArrayList<>(1);

        @Nullable
        Quantity quantity;

        private void add(@Nullable Entry other) {
            if (other != null) {
                classes |= other.classes | WordClass.LISTED.bit();
                meanings.addAll(other.meanings);
                quantity = quantity == null ? other.quantity : quantity;
            }
        }
    }

    private final Language language;
    private final Map<String, Entry> forms = new HashMap<>();
    private final Map<String, Entry> stems = new HashMap<>();
    private final Map<String, Entry> prefixes = new HashMap<>();
    private final Map<String, String> stemmed = new HashMap<>();
    /** Every proper beginning of a phrase, so that a search can stop at the first miss. */
    private final Set<String> openings = new HashSet<>();

    private final Set<String> unspacedWords = new HashSet<>();

    Lexicon(Language language) {
        this.language = language;
        readGrammar();
        readNumbers();
        for (Meaning.Relation relation : Meaning.Relation.values()) {
            readMeanings(relation);
        }
        for (Map.Entry<String, Entry> form : new TreeMap<>(forms).entrySet()) {
            forms.putIfAbsent(Folding.withoutAccents(form.getKey()), form.getValue());
        }
        stemmed.clear();
    }

    Entry lookUp(String folded, String stem) {
        Entry found = new Entry();
        found.add(forms.get(folded));
        if (found.classes == 0 && folded.endsWith("'s")) {
            found.add(forms.get(folded.substring(0, folded.length() - 2)));
        }
        // A function word may share its stem with an unrelated noun.
        if ((found.classes & WordClass.FUNCTION_WORDS) == 0 || stem.equals(folded)) {
            found.add(stems.get(stem));
            String bare = Folding.withoutAccents(folded);
            for (int length = 1; length <= bare.length() && !prefixes.isEmpty(); length++) {
                found.add(prefixes.get(bare.substring(0, length)));
            }
        }
        return found;
    }

    @Nullable
    Entry phraseOfForms(String forms) {
        return this.forms.get(forms);
    }

    @Nullable
    Entry phraseOfStems(String stems) {
        return this.stems.get(stems);
    }

    boolean opensPhrase(String words) {
        return openings.contains(words);
    }

    boolean hasUnspaced(String word) {
        return unspacedWords.contains(word);
    }

    boolean isGrammatical(String word) {
        Entry entry = lookUp(word, word);
        return (entry.classes & (WordClass.FUNCTION_WORDS | WordClass.LIGHT.bit())) != 0;
    }

    boolean isNumber(String word) {
        Entry entry = forms.get(word);
        return entry != null && entry.quantity != null;
    }

    boolean isTen(String word) {
        Entry entry = forms.get(word);
        return entry != null && new Quantity(Quantity.Kind.NUMBER, 10).equals(entry.quantity);
    }

    private void readGrammar() {
        for (ListFile.Line line : ListFile.entries(language.code + "/grammar.txt")) {
            WordClass wordClass =
                    WordClass.valueOf(line.head().toUpperCase(Locale.ROOT).replace('-', '_'));
            for (String item : ListFile.split(line.body(), ',')) {
                entry(item, wordClass.isListedByStem()).classes |= wordClass.bit();
            }
        }
    }

    private void readNumbers() {
        for (ListFile.Line line : ListFile.entries(language.code + "/numbers.txt")) {
            List<String> head = ListFile.split(line.head(), ' ');
            String kind = head.size() == 1 ? "number" : head.get(0);
            boolean multiplier = kind.equals("times");
            Quantity quantity = new Quantity(
                    multiplier ? Quantity.Kind.NUMBER : Quantity.Kind.valueOf(kind.toUpperCase(Locale.ROOT)),
                    Double.parseDouble(head.get(head.size() - 1)));
            for (String item : ListFile.split(line.body(), ',')) {
                Entry entry = entry(item, false);
                entry.quantity = quantity;
                entry.classes |= multiplier ? WordClass.MULTIPLIER.bit() : 0;
            }
        }
    }

    private void readMeanings(Meaning.Relation relation) {
        int number = 0;
        for (ListFile.Line line : ListFile.entries(language.code + "/" + relation.list + ".txt")) {
            String group = language.code + "/" + relation.list + "/" + number++;
            int position = 0;
            for (boolean head : new boolean[] {true, false}) {
                for (String item : ListFile.split(head ? line.head() : line.body(), ',')) {
                    Meaning meaning = new Meaning(relation, group, head, position++);
                    for (String spelling : ListFile.split(item, '/')) {
                        entry(spelling, true).meanings.add(meaning);
                    }
                }
            }
        }
    }

    private Entry entry(String item, boolean byStem) {
        String folded = language.fold(item);
        if (folded.endsWith("*") && folded.indexOf(' ') < 0) {
            return entryIn(prefixes, Folding.withoutAccents(folded.substring(0, folded.length() - 1)));
        }
        if (Script.of(folded.codePointAt(0)).isUnspaced()) {
            unspacedWords.add(folded);
        }
        String key = "";
        for (String word : ListFile.split(folded.replace('-', ' '), ' ')) {
            String part = byStem ? stemmed.computeIfAbsent(word, language::stem) : word;
            if (!key.isEmpty()) {
                openings.add(key);
            }
            key = key.isEmpty() ? part : key + " " + part;
        }
        return entryIn(byStem ? stems : forms, key);
    }

    private static Entry entryIn(Map<String, Entry> entries, String key) {
        return entries.computeIfAbsent(key, absent -> new Entry());
    }
}
