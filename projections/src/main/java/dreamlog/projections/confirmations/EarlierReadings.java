package dreamlog.projections.confirmations;

import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What was found the night before, for a caller that reads one night after another. A pair's reading follows from its
 * statement, its turn and the household's names and words, so it stands for as long as those do. For one thread.
 */
public final class EarlierReadings {
    private List<Object> dialect = List.of();
    private Map<Place, Known> turns = new HashMap<>();
    private Map<Place, Known> turnsBefore = Map.of();
    private final Map<Statement, Integer> numbers = new HashMap<>();
    private final IdentityHashMap<Statement, Integer> tonightsNumbers = new IdentityHashMap<>();

    private record Place(Utterance utterance, @Nullable Utterance previous) {}

    /** A turn with its readings so far, by the statements' numbers. */
    record Known(
            ParsedUtterance turn,
            Set<String> keys,
            Predicate<Statement> concerns,
            Map<Integer, Optional<Reading>> readings) {}

    /** Turns that are not asked for again tonight are let go. */
    void begin(Household household) {
        boolean same = dialect.equals(household.dialect());
        dialect = household.dialect();
        turnsBefore = same ? turns : Map.of();
        turns = new HashMap<>();
        tonightsNumbers.clear();
        if (!same) {
            numbers.clear();
        }
    }

    Known turn(Utterance utterance, @Nullable Utterance previous, Household household) {
        Place place = new Place(utterance, previous);
        Known known = turnsBefore.get(place);
        if (known == null) {
            ParsedUtterance turn = ParsedUtterance.of(utterance, previous, household);
            known = new Known(turn, turn.keys(), turn.concerns(), new HashMap<>());
        }
        turns.put(place, known);
        return known;
    }

    @Nullable
    Reading reading(Statement statement, Known known, Names names) {
        int number = tonightsNumbers.computeIfAbsent(
                statement, own -> numbers.computeIfAbsent(own.ofNoClaim(), any -> numbers.size()));
        return known.readings()
                .computeIfAbsent(
                        number,
                        any -> Optional.ofNullable(PairRule.read(statement, known.turn(), names, Confidence::isSure)))
                .orElse(null);
    }
}
