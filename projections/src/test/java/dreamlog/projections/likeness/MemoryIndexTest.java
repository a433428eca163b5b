package dreamlog.projections.likeness;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MemoryIndexTest {
    private final MemoryIndex memory = new MemoryIndex(Texts.all(
            "Josie lives in Leeds. She works at Brightwell and doesn't eat meat.",
            "Parking is 85 a month; the gym is 30 a month",
            "Ilya plays chess",
            "Noor rents a pottery studio on Alder Street"));

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            0  | -1 | Josie lives in Leeds
            0  | -1 | Josie eats no meat
            1  | -1 | 2026-03-01: Parking is 85 a month
            3  | -1 | Noor is renting a studio on Alder Street
            -1 | 0  | Josie lives in York
            -1 | 0  | Josie eats meat
            -1 | 1  | Parking is 95 a month
            -1 | 1  | Parking is 30 a month
            -1 | 2  | Ilya doesn't play chess
            -1 | 3  | Noor rents a pottery studio on Birch Street
            -1 | -1 | Mina lives in York
            -1 | -1 | Ilya plays tennis
            -1 | -1 | Insurance is 95 a month
            """)
    void tellsWhatIsHeldFromWhatConflicts(int holding, int conflicting, String fact) {
        assertThat(memory.holding(Texts.of(fact)).orElse(-1)).isEqualTo(holding);
        assertThat(memory.conflicts(Texts.of(fact)).stream()
                        .map(MemoryIndex.Conflict::entry)
                        .findFirst()
                        .orElse(-1))
                .isEqualTo(conflicting);
    }

    @Test
    void findsTheNearestEntry() {
        assertThat(memory.nearest(Texts.of("Noor's pottery studio has a kiln")))
                .map(MemoryIndex.Nearest::entry)
                .contains(3);
        assertThat(memory.nearest(Texts.of("Noor has a kiln"))).isEmpty();
    }

    @Test
    void anAnchorIsVerbatimAndInOneEntryOnly() {
        String entry = "Studio notes for the week\n  kiln  fires on Friday";

        assertThat(Anchors.oldText(entry, List.of(entry, "Studio notes for the week")))
                .map(range -> range.of(entry))
                .contains("kiln  fires on Friday");
        assertThat(Anchors.oldText(entry, List.of(entry, entry + " too"))).isEmpty();
        assertThat(Anchors.oldText("too short", List.of("too short"))).isEmpty();
    }
}
