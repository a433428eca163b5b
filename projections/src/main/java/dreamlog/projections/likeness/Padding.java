package dreamlog.projections.likeness;

import dreamlog.projections.language.Analyzer;
import dreamlog.projections.language.Range;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A language's {@code padding.txt}: the words that a shorter text may drop, and the small ones that it may not. */
final class Padding {
    private static final Map<String, Padding> BY_LANGUAGE = new ConcurrentHashMap<>();

    private final Map<String, Pattern> byHead = new TreeMap<>();

    private Padding(String language) {
        Map<String, List<String>> lists = new TreeMap<>();
        for (String line : Analyzer.wordList(language, "padding")) {
            String[] parts = line.split(": ", 2);
            lists.computeIfAbsent(parts[0], first -> new ArrayList<>()).addAll(List.of(parts[1].split(", ", -1)));
        }
        lists.forEach((head, phrases) -> byHead.put(
                head,
                Pattern.compile(
                        phrases.stream()
                                .sorted(Comparator.comparingInt(phrase -> -phrase.length()))
                                .map(Padding::patternOf)
                                .collect(Collectors.joining("|")),
                        Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE)));
    }

    static Padding of(String language) {
        return BY_LANGUAGE.computeIfAbsent(language, Padding::new);
    }

    private static String patternOf(String phrase) {
        return Analyzer.mayBeUnspaced(phrase)
                ? Pattern.quote(phrase)
                : "(?<![\\p{L}\\d_/.-])" + Pattern.quote(phrase.replace("*", ""))
                        + (phrase.endsWith("*") ? "\\p{L}*+" : "(?![\\p{L}\\d_-])");
    }

    List<Range> fillersIn(String text) {
        return find("filler", text);
    }

    /** The words that add a second fact to a clause: "as a nurse". */
    List<Range> rolesIn(String text) {
        return find("role", text);
    }

    List<Range> articlesIn(String text) {
        return find("article", text);
    }

    List<Range> copulasIn(String text) {
        return find("copula", text);
    }

    Set<String> qualifiersIn(String text) {
        return byHead.keySet().stream()
                .filter(head -> head.startsWith("keep ") && !find(head, text).isEmpty())
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private List<Range> find(String head, String text) {
        return Stream.ofNullable(byHead.get(head))
                .flatMap(pattern -> pattern.matcher(text).results())
                .map(found -> new Range(found.start(), found.end()))
                .toList();
    }
}
