package dreamlog.projections.naming;

import dreamlog.projections.language.Analyzer;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One language's {@code person.txt}. */
record PersonWords(String language) {
    List<String> list(String head) {
        return Analyzer.wordList(language, "person").stream()
                .filter(line -> line.startsWith(head + ": "))
                .flatMap(line -> Stream.of(line.substring(head.length() + 2).split(", ", -1)))
                .toList();
    }

    /** Items of the form {@code word/replacement}. */
    Map<String, String> pairs(String head) {
        return list(head).stream()
                .map(pair -> pair.split("/", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
    }
}
