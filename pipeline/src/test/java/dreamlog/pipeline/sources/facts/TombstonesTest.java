package dreamlog.pipeline.sources.facts;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import org.junit.jupiter.api.Test;

class TombstonesTest {
    @Test
    void aDigestIsThatOfHolographic() {
        Tombstones tombstones = new Tombstones(
                "000102030405060708090a0b0c0d0e0f",
                Set.of("a5734e1f199d34310600fe73e91c07225de4ea72f17560dc6794dd8078e5c770"));

        assertThat(tombstones).accepts("Straße 12 is the  office.").rejects("Straße 13 is the office.");
    }
}
