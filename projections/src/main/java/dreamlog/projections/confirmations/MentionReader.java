package dreamlog.projections.confirmations;

import dreamlog.projections.language.Analyzer;
import dreamlog.projections.text.Batches;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads messages against claims. The result depends on the arguments alone, never on the threads. */
public final class MentionReader {

    private final Analyzer analyzer;
    private final List<Person> people;
    private final List<Claim> claims;

    public MentionReader(Analyzer analyzer, List<Person> people, List<Claim> claims) {
        this.analyzer = analyzer;
        this.people = List.copyOf(people);
        this.claims = List.copyOf(claims);
    }

    /** The confirmations and contradictions, at most one for a pair, by utterance and then by claim. */
    public List<Bearing> read(List<Utterance> utterances, int threads) {
        if (claims.isEmpty() || utterances.isEmpty()) {
            return List.of();
        }
        Household household = household(utterances, threads);
        @Nullable Utterance[] previous = previousInChat(utterances);
        return Batches.inOrder(utterances.size(), threads, (first, end) -> {
            List<Bearing> found = new ArrayList<>();
            long[] scratch = household.index().scratch();
            for (int i = first; i < end; i++) {
                ParsedUtterance said = ParsedUtterance.of(utterances.get(i), previous[i], household);
                List<Statement> touched = household.index().search(said.keys(), scratch);
                touched.removeIf(said.concerns().negate());
                found.addAll(bearings(
                        touched,
                        i,
                        statement -> PairRule.read(statement, said, household.names(), Confidence::isSure)));
            }
            found.removeIf(bearing -> bearing.stance() == Stance.UNRELATED);
            return found;
        });
    }

    /** The same, reading only the pairs that the nights before did not have. */
    public List<Bearing> read(List<Utterance> utterances, EarlierReadings earlier) {
        Household household = household(utterances, 1);
        @Nullable Utterance[] previous = previousInChat(utterances);
        long[] scratch = household.index().scratch();
        List<Bearing> found = new ArrayList<>();
        earlier.begin(household);
        for (int i = 0; i < utterances.size(); i++) {
            EarlierReadings.Known known = earlier.turn(utterances.get(i), previous[i], household);
            List<Statement> touched = household.index().search(known.keys(), scratch);
            touched.removeIf(known.concerns().negate());
            found.addAll(bearings(touched, i, statement -> earlier.reading(statement, known, household.names())));
        }
        found.removeIf(bearing -> bearing.stance() == Stance.UNRELATED);
        return found;
    }

    /** One claim's bearings, with the near misses and why they did not count. */
    public List<Bearing> explain(int claim, List<Utterance> utterances, int threads) {
        Objects.checkIndex(claim, claims.size());
        Household household = household(utterances, threads);
        @Nullable Utterance[] previous = previousInChat(utterances);
        return Batches.inOrder(utterances.size(), threads, (first, end) -> {
            List<Bearing> found = new ArrayList<>();
            for (int i = first; i < end; i++) {
                ParsedUtterance said = ParsedUtterance.of(utterances.get(i), previous[i], household);
                found.addAll(bearings(
                        household.index().scan(claim, said.keys()),
                        i,
                        statement -> PairRule.read(statement, said, household.names(), Confidence::isSure)));
            }
            return found;
        });
    }

    public List<Bearing> explain(int claim, List<Utterance> utterances) {
        return explain(claim, utterances, 1);
    }

    /** A candidate before it is weighed, with its value of each {@link Feature} in their order. */
    public record Measured(int claim, int utterance, Stance stance, List<Double> features) {}

    /** Every candidate, sure or not, for fitting the weights. */
    public List<Measured> measure(List<Utterance> utterances) {
        Household household = household(utterances, 1);
        @Nullable Utterance[] previous = previousInChat(utterances);
        long[] scratch = household.index().scratch();
        List<Measured> found = new ArrayList<>();
        for (int i = 0; i < utterances.size(); i++) {
            int utterance = i;
            ParsedUtterance said = ParsedUtterance.of(utterances.get(i), previous[i], household);
            for (Statement statement : household.index().search(said.keys(), scratch)) {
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
        }
        return found;
    }

    private Household household(List<Utterance> utterances, int threads) {
        Set<String> speakers = new TreeSet<>();
        for (Utterance utterance : utterances) {
            if (utterance.speakerName() != null) {
                speakers.add(utterance.speakerName());
            }
        }
        return Household.of(analyzer, people, claims, speakers, threads);
    }

    private static List<Bearing> bearings(
            List<Statement> statements, int utterance, Function<Statement, @Nullable Reading> rule) {
        Map<Integer, Reading> byClaim = new LinkedHashMap<>();
        for (Statement statement : statements) {
            Reading reading = rule.apply(statement);
            if (reading != null) {
                byClaim.merge(statement.claim(), reading, (held, next) -> next.outranks(held) ? next : held);
            }
        }
        List<Bearing> bearings = new ArrayList<>(byClaim.size());
        byClaim.forEach((claim, reading) -> bearings.add(reading.of(claim, utterance)));
        return bearings;
    }

    private static @Nullable Utterance[] previousInChat(List<Utterance> utterances) {
        @Nullable Utterance[] previous = new Utterance[utterances.size()];
        Map<String, Utterance> latest = new HashMap<>();
        for (int i = 0; i < previous.length; i++) {
            previous[i] = latest.put(utterances.get(i).chat(), utterances.get(i));
        }
        return previous;
    }
}
