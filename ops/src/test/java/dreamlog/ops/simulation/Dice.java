package dreamlog.ops.simulation;

import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** The only source of chance in a simulation. */
final class Dice {
    private final SplittableRandom random;

    Dice(long seed) {
        random = new SplittableRandom(seed);
    }

    int below(int bound) {
        return random.nextInt(bound);
    }

    boolean oneIn(int times) {
        return below(times) == 0;
    }

    <T> T among(List<T> choices) {
        return choices.get(below(choices.size()));
    }

    <T> Optional<T> anyOf(Stream<T> candidates) {
        List<T> choices = candidates.toList();
        return choices.isEmpty() ? Optional.empty() : Optional.of(among(choices));
    }
}
