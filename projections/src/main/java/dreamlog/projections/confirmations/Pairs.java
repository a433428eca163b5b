package dreamlog.projections.confirmations;

import dreamlog.projections.text.Batches;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Every pair of a claim and an utterance. A pair's reading follows from the two texts, the utterance before, the
 * {@link #dialect} and the claim's {@link #ranks}, and from nothing else in the home.
 */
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

    /** Equal for homes that take every text apart in the same way. It holds people's names. */
    public String dialect() {
        return household.analyzer().dialect() + " " + household.names().known();
    }

    /** By claim, a number that changes when the other facts make one of its words count for more or less. */
    public long[] ranks(int claims) {
        long[] ranks = new long[claims];
        for (Statement statement : household.statements()) {
            for (Keyword keyword : statement.keywords()) {
                ranks[statement.claim()] = ranks[statement.claim()] * 1_000_003
                        + keyword.rank().name().hashCode()
                        + (keyword.indexed() ? 1 : 0);
            }
        }
        return ranks;
    }

    /** The index of the utterance before it in its chat, or -1. */
    public int before(int utterance) {
        return previous[utterance];
    }

    /** The confirmations and contradictions, at most one for a pair, by utterance and then by claim. */
    public List<Bearing> read() {
        return readBeyond(claim -> false, utterance -> false);
    }

    /** The same, leaving out each pair of which both sides are known. */
    public List<Bearing> readBeyond(IntPredicate knownClaim, IntPredicate knownUtterance) {
        StatementIndex all = index(claim -> true);
        boolean anyKnown = IntStream.range(0, utterances.size()).anyMatch(knownUtterance);
        StatementIndex unknown = anyKnown ? index(knownClaim.negate()) : all;
        return each(utterance -> knownUtterance.test(utterance) ? unknown : all, (utterance, said, touched) -> {
            touched.removeIf(said.concerns().negate());
            List<Bearing> found = bearings(utterance, said, touched);
            found.removeIf(bearing -> bearing.stance() == Stance.UNRELATED);
            return found;
        });
    }

    /** One claim's bearings, with the near misses and why they did not count. */
    public List<Bearing> explain(int claim) {
        StatementIndex one = index(other -> other == claim);
        return each(utterance -> one, this::bearings);
    }

    /** Every candidate, sure or not, for fitting the weights. */
    public List<Measured> measure() {
        StatementIndex all = index(claim -> true);
        return each(utterance -> all, (utterance, said, touched) -> {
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

    private <T> List<T> each(IntFunction<StatementIndex> indexOf, Work<T> work) {
        return Batches.inOrder(utterances.size(), threads, (first, end) -> {
            List<T> found = new ArrayList<>();
            Map<StatementIndex, long[]> scratch = new HashMap<>();
            for (int i = first; i < end; i++) {
                StatementIndex index = indexOf.apply(i);
                if (!index.isEmpty()) {
                    ParsedUtterance said = ParsedUtterance.of(
                            utterances.get(i), previous[i] < 0 ? null : utterances.get(previous[i]), household);
                    List<Statement> touched =
                            index.search(said, scratch.computeIfAbsent(index, StatementIndex::scratch));
                    found.addAll(touched.isEmpty() ? List.of() : work.on(i, said, touched));
                }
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
