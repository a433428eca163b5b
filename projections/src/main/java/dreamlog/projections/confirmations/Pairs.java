package dreamlog.projections.confirmations;

import dreamlog.projections.text.Batches;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Every pair of a claim and an utterance. */
public final class Pairs {
    private final Household household;
    private final List<Utterance> utterances;
    private final int[] previous;
    private final int threads;

    /** A candidate before it is weighed, with its value of each {@link Feature} in their order. */
    public record Measured(int claim, int utterance, Stance stance, List<Double> features) {}

    private interface Work<T> {
        List<T> on(int utterance, ParsedUtterance said, List<Statement> touched);
    }

    Pairs(Household household, List<Utterance> utterances, int threads) {
        this.household = household;
        this.utterances = utterances;
        this.threads = threads;
        Map<String, Integer> latest = new HashMap<>();
        previous = new int[utterances.size()];
        for (int i = 0; i < previous.length; i++) {
            previous[i] =
                    Objects.requireNonNullElse(latest.put(utterances.get(i).chat(), i), -1);
        }
    }

    /** The confirmations and contradictions, at most one for a pair, by utterance and then by claim. */
    public List<Bearing> read() {
        return read(utterance -> true);
    }

    /** The same, of some utterances. */
    public List<Bearing> read(IntPredicate wanted) {
        return each(index(claim -> true), wanted, (utterance, said, touched) -> {
            touched.removeIf(said.concerns().negate());
            List<Bearing> found = bearings(utterance, said, touched);
            found.removeIf(bearing -> bearing.stance() == Stance.UNRELATED);
            return found;
        });
    }

    /** One claim's bearings, with the near misses and why they did not count. */
    public List<Bearing> explain(int claim) {
        return each(index(other -> other == claim), utterance -> true, this::bearings);
    }

    /** Every candidate, sure or not, for fitting the weights. */
    public List<Measured> measure() {
        return each(index(claim -> true), utterance -> true, (utterance, said, touched) -> {
            List<Measured> found = new ArrayList<>();
            for (Statement statement : touched) {
                PairRule.read(
                        statement,
                        said,
                        household.names(),
                        (stance, features) -> found.add(new Measured(
                                statement.claim(),
                                utterance,
                                stance,
                                Stream.of(Feature.values()).map(features::of).toList())));
            }
            return found;
        });
    }

    private StatementIndex index(IntPredicate claims) {
        return new StatementIndex(household.statements().stream()
                .filter(statement -> claims.test(statement.claim()))
                .toList());
    }

    private <T> List<T> each(StatementIndex index, IntPredicate wanted, Work<T> work) {
        return Batches.inOrder(index.isEmpty() ? 0 : utterances.size(), threads, (first, end) -> {
            List<T> found = new ArrayList<>();
            long[] scratch = index.scratch();
            for (int i : IntStream.range(first, end).filter(wanted).toArray()) {
                ParsedUtterance said = ParsedUtterance.of(
                        utterances.get(i), previous[i] < 0 ? null : utterances.get(previous[i]), household);
                List<Statement> touched = index.search(said, scratch);
                found.addAll(touched.isEmpty() ? List.of() : work.on(i, said, touched));
            }
            return found;
        });
    }

    private List<Bearing> bearings(int utterance, ParsedUtterance said, List<Statement> statements) {
        Map<Integer, Bearing> byClaim = new LinkedHashMap<>();
        for (Statement statement : statements) {
            Reading reading = PairRule.read(statement, said, household.names(), Confidence::isSure);
            if (reading != null) {
                byClaim.merge(
                        statement.claim(),
                        reading.of(statement.claim(), utterance),
                        (held, next) -> next.outranks(held) ? next : held);
            }
        }
        return new ArrayList<>(byClaim.values());
    }
}
