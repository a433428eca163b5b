package dreamlog.replay.eval;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Counts hits and misses for each label, overall and by language. */
final class Tally {
    private final Map<String, Figure> figures = new TreeMap<>();

    void add(String label, @Nullable String language, boolean expected, boolean found) {
        add(label, expected, found);
        if (language != null) {
            add(label + "/" + language, expected, found);
        }
    }

    List<Figure> figures() {
        return List.copyOf(figures.values());
    }

    private void add(String name, boolean expected, boolean found) {
        Figure old = figures.getOrDefault(name, new Figure(name, 0, 0, 0));
        figures.put(
                name,
                new Figure(
                        name,
                        old.truePositives() + (expected && found ? 1 : 0),
                        old.falsePositives() + (!expected && found ? 1 : 0),
                        old.falseNegatives() + (expected && !found ? 1 : 0)));
    }
}
