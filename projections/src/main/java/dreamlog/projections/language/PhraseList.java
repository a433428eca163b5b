package dreamlog.projections.language;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** One line of a word list, as whole phrases in any letter case. */
public final class PhraseList {
    private static final String SPACED = "[\\p{L}&&[^\\p{IsHan}]]";

    private PhraseList() {}

    /** The phrases under this head, in the file of that name of these languages. */
    public static List<String> of(Collection<String> languages, String file, String head) {
        return languages.stream()
                .flatMap(language -> ListFile.entries(language + "/" + file + ".txt").stream())
                .filter(line -> line.head().equals(head))
                .flatMap(line -> ListFile.split(line.body(), ',').stream())
                .toList();
    }

    /** A regular expression for any of them. */
    public static String anyOf(List<String> languages, String file, String head) {
        String phrases = of(languages, file, head).stream()
                .sorted(Comparator.comparingInt(String::length).reversed())
                .map(PhraseList::spelled)
                .collect(Collectors.joining("|"));
        return phrases.isEmpty() ? "(?!)" : "(?iu:" + phrases + ")";
    }

    /** People put commas between the words, and curl or drop apostrophes. */
    private static String spelled(String phrase) {
        String words = phrase.replace(" ", "[ ,]+").replace("'", "['’]?").replace("ё", "[её]");
        return Script.of(phrase.codePointAt(0)).isUnspaced()
                ? words
                : "(?<!" + SPACED + ")" + words + "(?!" + SPACED + ")";
    }
}
