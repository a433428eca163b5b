package dreamlog.projections.traits;

import dreamlog.projections.language.Analyzer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Finds the words of every {@code traits.txt} in a text, which is far cheaper than analysing it. */
final class SignWords {
    /** A sign in a text. The value is a month's or weekday's number, or a count of days. */
    record Hit(Sign sign, int value, int start, int end) {}

    private record Spelling(String text, boolean anyEnding, Sign sign, int value) {}

    private final Map<Integer, List<Spelling>> byOpening = new HashMap<>();

    SignWords() {
        for (String language : Analyzer.languages()) {
            read(Analyzer.wordList(language, "traits"));
        }
    }

    private void read(List<String> lines) {
        for (String written : lines) {
            List<String> line = List.of(written.split(" ", -1));
            String head = line.get(0);
            boolean day = head.startsWith("DAY+") || head.startsWith("DAY-");
            for (int i = 1; i < line.size(); i++) {
                for (String form : line.get(i).split("\\|", -1)) {
                    add(form, day ? Sign.DAY : Sign.valueOf(head), day ? Integer.parseInt(head.substring(3)) : i);
                }
            }
        }
    }

    static String fold(String text) {
        return text.toLowerCase(Locale.ROOT).replace('ё', 'е').replace('’', '\'');
    }

    static boolean startsWord(String text, int at) {
        return at == 0 || !inWord(text.charAt(at - 1)) || !inWord(text.charAt(at));
    }

    List<Hit> in(String folded) {
        List<Hit> hits = new ArrayList<>();
        for (int at = 0; at < folded.length(); at++) {
            if (startsWord(folded, at)) {
                collect(folded, at, folded.charAt(at), hits);
                if (at + 1 < folded.length()) {
                    collect(folded, at, opening(folded, at), hits);
                }
            }
        }
        return hits;
    }

    private void collect(String text, int at, int opening, List<Hit> hits) {
        List<Spelling> spellings = byOpening.get(opening);
        for (int i = 0; spellings != null && i < spellings.size(); i++) {
            Spelling spelling = spellings.get(i);
            if (text.startsWith(spelling.text(), at)) {
                int end = at + spelling.text().length();
                while (spelling.anyEnding() && end < text.length() && inWord(text.charAt(end))) {
                    end++;
                }
                if (end == text.length() || startsWord(text, end)) {
                    hits.add(new Hit(spelling.sign(), spelling.value(), at, end));
                }
            }
        }
    }

    private void add(String form, Sign sign, int value) {
        String text = fold(form).replace('_', ' ').replace("*", "");
        byOpening
                .computeIfAbsent(text.length() == 1 ? text.charAt(0) : opening(text, 0), key -> new ArrayList<>())
                .add(new Spelling(text, form.endsWith("*"), sign, value));
    }

    private static int opening(String text, int at) {
        return text.charAt(at) * 65_599 + text.charAt(at + 1);
    }

    private static boolean inWord(char c) {
        return (c < 0xE00 || (c >= 0x1E00 && c <= 0x1EFF)) && Character.isLetter(c);
    }
}
