package dreamlog.projections.likeness;

import dreamlog.projections.language.Analyzer;
import dreamlog.projections.language.WordSettings;
import java.util.List;

final class Texts {
    private static final Analyzer ANALYZER = new Analyzer(WordSettings.DEFAULT);

    private Texts() {}

    static Wording of(String text) {
        return Wording.of(ANALYZER, text);
    }

    static List<Wording> all(String... texts) {
        return List.of(texts).stream().map(Texts::of).toList();
    }
}
