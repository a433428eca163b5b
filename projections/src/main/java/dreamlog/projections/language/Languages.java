package dreamlog.projections.language;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The language folders, and the choice among them for a text. */
final class Languages {
    private static final List<String> CODES = ListFile.lines("languages.txt");
    private static final Map<String, Optional<Language>> LOADED = new ConcurrentHashMap<>();
    private static final int SAMPLE_CHARACTERS = 600;
    private static final Language UNKNOWN = new Language("und", List.of());

    private Languages() {}

    static List<Language> all() {
        return All.LANGUAGES;
    }

    static Language english() {
        return named("en");
    }

    static Language named(String code) {
        return LOADED.computeIfAbsent(code, Languages::load).orElse(UNKNOWN);
    }

    static Language writtenIn(Script script) {
        for (Language language : all()) {
            if (language.script == script) {
                return language;
            }
        }
        return UNKNOWN;
    }

    /** The script decides; among the languages of one script, marker words and letters do. */
    static Language of(String text, Language usual) {
        int end = Math.min(text.length(), SAMPLE_CHARACTERS);
        Script script = mainScript(text, end);
        if (script == Script.HAN && usual.script == Script.KANA) {
            return usual;
        }
        Language best = usual.script == script || script == Script.NONE ? usual : writtenIn(script);
        if (!All.SHARED_SCRIPTS.contains(script)) {
            return best;
        }
        int[] scores = scores(Folding.fold(text.substring(0, end)));
        // One stray word must not outvote the language that the home usually speaks.
        int bestScore = scores[all().indexOf(best)] + (usual.script == script && !usual.code.equals("en") ? 1 : 0);
        for (int i = 0; i < scores.length; i++) {
            if (scores[i] > bestScore && all().get(i).script == script) {
                best = all().get(i);
                bestScore = scores[i];
            }
        }
        return best;
    }

    private static int[] scores(String sample) {
        int[] scores = new int[all().size()];
        int start = 0;
        for (int i = 0; i <= sample.length(); i++) {
            char c = i < sample.length() ? sample.charAt(i) : ' ';
            if (Script.of(c) == Script.NONE && c != '\'') {
                if (i > start) {
                    vote(sample.substring(start, i), scores);
                }
                start = i + 1;
            } else if (c >= 0x80) {
                vote("*" + c, scores);
            }
        }
        return scores;
    }

    private static void vote(String marker, int[] scores) {
        List<Integer> voters = All.MARKERS.get(marker);
        for (int i = 0; voters != null && i < voters.size(); i++) {
            scores[voters.get(i)]++;
        }
    }

    private static Script mainScript(String text, int end) {
        int latin = 0;
        int others = 0;
        Script other = Script.NONE;
        for (int i = 0; i < end; i++) {
            Script script = Script.of(text.charAt(i));
            if (script == Script.LATIN) {
                latin++;
            } else if (script != Script.NONE && script != Script.DIGIT) {
                // Brands and commands are Latin in every language, so Latin letters count for less.
                others += script.isUnspaced() ? 6 : 3;
                other = other == Script.NONE || other == Script.OTHER || script == Script.KANA ? script : other;
            }
        }
        return others >= latin ? other : Script.LATIN;
    }

    private static Optional<Language> load(String code) {
        List<ListFile.Line> lines = CODES.contains(code) ? ListFile.entries(code + "/language.txt") : List.of();
        return lines.isEmpty() ? Optional.empty() : Optional.of(new Language(code, lines));
    }

    private static final class All {
        static final List<Language> LANGUAGES = new ArrayList<>();
        static final Map<String, List<Integer>> MARKERS = new HashMap<>();
        static final Set<Script> SHARED_SCRIPTS = EnumSet.noneOf(Script.class);

        static {
            Set<Script> seen = EnumSet.noneOf(Script.class);
            for (String code : CODES) {
                Language language = named(code);
                if (language.code.equals(code)) {
                    List<String> markers = new ArrayList<>(language.markers);
                    for (int i = 0; i < language.letters.length(); i++) {
                        markers.add("*" + language.letters.charAt(i));
                    }
                    for (String marker : markers) {
                        MARKERS.computeIfAbsent(marker, key -> new ArrayList<>())
                                .add(LANGUAGES.size());
                    }
                    LANGUAGES.add(language);
                    if (!seen.add(language.script)) {
                        SHARED_SCRIPTS.add(language.script);
                    }
                }
            }
        }
    }
}
