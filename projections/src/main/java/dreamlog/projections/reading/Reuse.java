package dreamlog.projections.reading;

import dreamlog.events.Finding;
import dreamlog.events.Finding.Trait;
import dreamlog.events.TextId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Takes from an earlier reading what it found of an unchanged fact, and notes the prints for the next. Thread-safe. */
final class Reuse {
    final ReadPairs earlier;
    private final UnaryOperator<String> digest;
    private final Map<TextId, List<Finding>> byFact = new HashMap<>();
    private final LongStream.Builder prints = LongStream.builder();

    /** @param digest makes names and settings fit to be stored */
    Reuse(ReadPairs earlier, UnaryOperator<String> digest) {
        this.earlier = earlier;
        this.digest = digest;
        for (Finding finding : earlier.findings()) {
            TextId fact = factOf(finding);
            if (fact != null) {
                byFact.computeIfAbsent(fact, none -> new ArrayList<>(2)).add(finding);
            }
        }
    }

    static Reuse ofNothing() {
        return new Reuse(ReadPairs.NONE, UnaryOperator.identity());
    }

    private static @Nullable TextId factOf(Finding finding) {
        if (finding instanceof Finding.Marked marked) {
            return marked.text();
        } else if (finding instanceof Finding.Near near) {
            return near.fact();
        } else if (finding instanceof Finding.Stated stated) {
            return stated.fact();
        }
        return finding instanceof Finding.Clashing clashing ? clashing.fact() : null;
    }

    /** The print of what a step takes from the rest of the home. */
    long context(Object... parts) {
        return ReadPairs.print(
                digest.apply(Arrays.toString(parts)).chars().asLongStream().toArray());
    }

    /** Whether the earlier reading had this print. The next one will have it. */
    boolean had(long print) {
        synchronized (prints) {
            prints.add(print);
        }
        return earlier.had(print);
    }

    /** One step's findings of a fact: the recorded ones of its kind if the print is the same, and otherwise new ones. */
    List<Finding> of(TextId fact, long print, Predicate<Finding> kind, Supplier<List<Finding>> step) {
        if (!had(print)) {
            return step.get();
        }
        List<Finding> recorded = byFact.get(fact);
        return recorded == null ? List.of() : recorded.stream().filter(kind).toList();
    }

    static Predicate<Finding> marks(Trait first, Trait... others) {
        Set<Trait> traits = EnumSet.of(first, others);
        return finding -> finding instanceof Finding.Marked marked && traits.contains(marked.trait());
    }

    /** Once, after the reading. */
    long[] prints() {
        return prints.build().toArray();
    }
}
