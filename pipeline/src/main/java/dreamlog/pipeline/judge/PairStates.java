package dreamlog.pipeline.judge;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.JudgeEvent.Coverage;
import dreamlog.events.NightEvent.Verdict;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** Where each of a night's pairs stands: held at home, open, or judged. */
final class PairStates {
    private final List<OutgoingPair> cases = new ArrayList<>();
    private final Map<String, Integer> held = new TreeMap<>();
    private final Map<OutgoingPair, Verdict> verdicts = new HashMap<>();
    private int candidates;
    private int cacheHits;

    void add(CountedPair pair, Clearance clearance) {
        candidates++;
        if (clearance.question() != null) {
            cases.add(new OutgoingPair(pair, clearance.question()));
        } else {
            held.merge(requireNonNull(clearance.hold()).code(), 1, Integer::sum);
        }
    }

    void withdraw(OutgoingPair asked) {
        cases.remove(asked);
        verdicts.remove(asked);
        held.merge(HoldReason.TOMBSTONE.code(), 1, Integer::sum);
    }

    void recall(Map<OutgoingPair, Verdict> known) {
        cacheHits = known.size();
        settle(known);
    }

    void settle(Map<OutgoingPair, Verdict> answers) {
        verdicts.putAll(answers);
    }

    void dropVerdicts() {
        verdicts.clear();
    }

    List<OutgoingPair> open() {
        return cases.stream().filter(asked -> !verdicts.containsKey(asked)).toList();
    }

    List<Verdict> verdicts() {
        return cases.stream().map(verdicts::get).filter(Objects::nonNull).toList();
    }

    /** Whether under half of the pairs that may leave have a verdict. */
    boolean thin() {
        return 2 * verdicts.size() < cases.size();
    }

    Map<String, Coverage> coverage() {
        Map<String, Coverage> paths = new TreeMap<>();
        cases.forEach(asked -> asked.pair()
                .paths()
                .forEach(path ->
                        paths.merge(path, new Coverage(1, verdicts.containsKey(asked) ? 1 : 0), Coverage::plus)));
        return paths;
    }

    void describe(ObjectNode stats) {
        stats.put("candidates", candidates).put("eligible", cases.size());
        held.forEach(stats.putObject("blocked")::put);
        stats.put("judged", verdicts.size()).put("uncovered", candidates - verdicts.size());
        ObjectNode shares = stats.putObject("coverage");
        coverage().forEach((path, counts) -> shares.put(path, Math.round(counts.share() * 1000) / 1000.0));
        stats.put("cache_hits", cacheHits);
    }
}
