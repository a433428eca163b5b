package dreamlog.projections.naming;

import static java.util.Objects.requireNonNull;

import dreamlog.projections.language.Analyzer;
import dreamlog.projections.language.Token;
import dreamlog.projections.language.WordClass;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Puts a name in the place of "I", so that a text means the same in every chat. Quoted words stay as they are. */
public final class ThirdPerson {
    private static final String QUOTED = "\"[^\"]*\"|“[^”]*”|«[^»]*»|`[^`]*`";
    /** With whatever makes it part of a path, a flag or an address. */
    private static final String WORD = "[\\p{L}\\d_/@~-]+(?:['’.][\\p{L}\\d_/@-]+)*";

    private static final long SPEAKER = WordClass.maskOf(WordClass.I, WordClass.MY, WordClass.ME, WordClass.WE);

    private final PersonWords words;
    private final Map<String, String> swaps;
    private final String name;
    private final String text;

    private ThirdPerson(PersonWords words, String name, String text) {
        this.words = words;
        this.name = name;
        this.text = text;
        swaps = words.pairs("swap");
    }

    /** Where the grammar would need more than we know, the words stay, after the name: "Noor: we fly on 3 May". */
    public static String of(Analyzer analyzer, String typed, String name) {
        PersonWords words = new PersonWords(analyzer.languageOf(typed));
        String text = new ThirdPerson(words, name, typed).swapped();
        String unquoted = text.replaceAll(QUOTED, " ");
        boolean speakerLeft = analyzer.tokens(unquoted).stream()
                .anyMatch(token -> token.isAny(words.list("swap").isEmpty() ? SPEAKER : WordClass.WE.bit()));
        return speakerLeft && !typed.startsWith(name + ":") ? name + ": " + typed : text;
    }

    /** Without the "that" of "remember that I swim". */
    public static String withoutOpener(Analyzer analyzer, String typed) {
        String[] parts = typed.split(" ", 2);
        List<Token> rest = parts.length == 2 ? analyzer.tokens(parts[1]) : List.of();
        boolean opens = !rest.isEmpty()
                && new PersonWords(analyzer.languageOf(typed)).list("opener").contains(parts[0]);
        return opens ? parts[1] : typed;
    }

    private String swapped() {
        String unspaced = swaps.keySet().stream()
                .filter(Analyzer::mayBeUnspaced)
                .sorted(Comparator.comparingInt(String::length).reversed())
                .collect(Collectors.joining("|"));
        Matcher word = Pattern.compile(QUOTED + "|" + (unspaced.isEmpty() ? WORD : unspaced))
                .matcher(text);
        StringBuilder result = new StringBuilder();
        String before = "";
        boolean spoke = false;
        boolean verbDue = false;
        while (word.find()) {
            String key = word.group().toLowerCase(Locale.ROOT).replace('’', '\'');
            boolean joined = words.list("and").contains(before);
            String instead = word.group();
            if (swaps.containsKey(key)
                    && !(key.length() == 1 && words.list("numbering").contains(before))) {
                instead = (spoke ? words.pairs("again") : Map.<String, String>of())
                        .getOrDefault(key, requireNonNull(swaps.get(key)))
                        .replace("@", name);
                // "Mark and I like tea" keeps its verb.
                boolean plural = !spoke
                        && before.equals("and")
                        && text.substring(0, word.start()).split(" ", -1).length <= 5;
                verbDue = words.list("subject").contains(key) && !plural;
                spoke |= verbDue || instead.contains(" ");
            } else if (verbDue
                    ? !isAdverb(key)
                    : spoke && joined && words.list("second-verb").contains(key)) {
                instead = agreeing(key, word.group());
                verbDue = false;
            }
            before = spoke && joined && isAdverb(key) ? before : key;
            word.appendReplacement(result, Matcher.quoteReplacement(instead));
        }
        return word.appendTail(result).toString();
    }

    private boolean isAdverb(String word) {
        return words.list("adverb").contains(word)
                || (word.endsWith("ly") && !words.pairs("verb").containsKey(word));
    }

    private String agreeing(String verb, String typed) {
        String listed = words.pairs("verb").get(verb);
        if (listed != null) {
            return listed;
        }
        if (verb.endsWith("ed") || words.list("unchanged").contains(verb) || !verb.matches("[a-z-]+")) {
            return typed;
        }
        return verb.matches(".*[^aeiou]y")
                ? verb.substring(0, verb.length() - 1) + "ies"
                : verb + (verb.matches(".*(s|x|z|ch|sh|do)") ? "es" : "s");
    }
}
