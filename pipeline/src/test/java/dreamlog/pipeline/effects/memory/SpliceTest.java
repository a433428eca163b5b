package dreamlog.pipeline.effects.memory;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class SpliceTest {
    private static final List<String> LINES = List.of(
            "- Likes tea",
            "- Likes teal",
            "- Lives in Bristol",
            "- Lives in Bath",
            "- Likes Bath",
            "- Has a cat",
            "- Has a car",
            "- Is at sea");

    private static String file(List<String> lines) {
        return "# Noor"
                + lines.stream()
                        .filter(line -> !line.isEmpty())
                        .map(line -> "\n" + line)
                        .collect(Collectors.joining());
    }

    private static List<String> with(List<String> lines, int at, String line) {
        List<String> changed = new ArrayList<>(lines);
        changed.set(at, line);
        return changed;
    }

    /** The lines look alike, so that a splice could slip. An empty one is absent, which covers removing and putting back. */
    @Test
    void anEditOfOneLineCarriesOverAnEditOfAnotherOrIsRefused() {
        Random random = new Random(1);
        int carried = 0;
        for (int round = 0; round < 5000; round++) {
            List<String> pool = new ArrayList<>(LINES);
            pool.addAll(List.of("", ""));
            Collections.shuffle(pool, random);
            List<String> lines = pool.subList(0, 5);
            int one = random.nextInt(5);
            int other = (one + 1 + random.nextInt(4)) % 5;
            List<String> later = with(lines, other, pool.get(5));
            String result = new Splice(file(lines), file(with(lines, one, pool.get(6))))
                    .onto(file(later))
                    .orElse(null);
            if (result != null) {
                carried++;
                assertThat(result.lines())
                        .as("round %d", round)
                        .containsExactlyInAnyOrderElementsOf(
                                file(with(later, one, pool.get(6))).lines().toList());
            }
        }
        assertThat(carried).isGreaterThan(4000);
    }
}
