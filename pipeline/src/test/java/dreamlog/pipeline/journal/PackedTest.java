package dreamlog.pipeline.journal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.fold.Stored;
import dreamlog.projections.rendering.Json;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class PackedTest {
    record Sample(
            String name,
            long id,
            int count,
            double trust,
            boolean on,
            Instant at,
            LocalDate day,
            Fact.Status status,
            List<String> words,
            JsonNode json) {}

    @Stored
    static final class Fold {
        final List<Sample> first = new ArrayList<>();
        final List<Sample> second = new ArrayList<>();
        final NavigableMap<Long, String> sorted = new TreeMap<>();
    }

    record Whole(Fold fold) {}

    private static Fold again(Fold fold) throws Exception {
        byte[] bytes = Packer.pack(new Whole(fold));
        return ((Whole) Unpacker.unpack(bytes, 0, bytes.length)).fold();
    }

    @Test
    void everyKindOfValueComesBack() throws Exception {
        Fold fold = new Fold();
        fold.first.add(new Sample(
                "Нур 😀",
                Long.MIN_VALUE,
                -1,
                0.1,
                true,
                Instant.ofEpochMilli(-5),
                LocalDate.of(2027, 2, 3),
                Fact.Status.ENDED,
                List.of("a", ""),
                Json.object().put("n", 1)));
        fold.first.add(new Sample(null, 128, Integer.MAX_VALUE, -0.0, false, null, null, null, null, null));
        fold.sorted.putAll(Map.of(2L, "two", 1L, "one"));

        assertThat(again(fold).first).isEqualTo(fold.first);
        assertThat(again(fold).sorted).containsExactlyEntriesOf(fold.sorted);
    }

    @Test
    void equalCollectionsOfAFoldStayApart() throws Exception {
        Fold read = again(new Fold());

        read.first.add(null);

        assertThat(read.second).isEmpty();
    }

    @Test
    void aTypeWhoseFieldsHaveChangedIsRefused() {
        byte[] bytes = new String(Packer.pack(new Whole(new Fold())), StandardCharsets.ISO_8859_1)
                .replace("second", "former")
                .getBytes(StandardCharsets.ISO_8859_1);

        assertThatThrownBy(() -> Unpacker.unpack(bytes, 0, bytes.length)).isInstanceOf(ClassNotFoundException.class);
    }
}
