package dreamlog.projections.likeness;

import static org.assertj.core.api.Assertions.assertThat;
import dreamlog.projections.language.Analyzer;
import dreamlog.projections.language.WordSettings;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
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
