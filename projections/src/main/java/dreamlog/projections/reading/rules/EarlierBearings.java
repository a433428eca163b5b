package dreamlog.projections.reading.rules;

import dreamlog.projections.confirmations.Bearing;
import dreamlog.projections.confirmations.Pairs;
import dreamlog.projections.confirmations.Utterance;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Spares an audit from reading each message once for every night of its window. What a message bears on follows from it and
 * the one before it, as long as nothing else in the home changes. It lives in memory, for one thread.
 */
final class EarlierBearings {
    private List<Object> home = List.of();
    private Map<List<Utterance>, List<Bearing>> known = Map.of();

    /** @param home all else that the pairs were made from */
    List<Bearing> read(List<Object> home, List<Utterance> utterances, Pairs pairs) {
        Map<List<Utterance>, List<Bearing>> earlier = home.equals(this.home) ? known : Map.of();
        List<List<Utterance>> keys = new ArrayList<>();
        Map<String, Utterance> latest = new HashMap<>();
        utterances.forEach(said -> keys.add(Arrays.asList(said, latest.put(said.chat(), said))));
        Map<Integer, List<Bearing>> fresh = pairs.read(at -> !earlier.containsKey(keys.get(at))).stream()
                .collect(Collectors.groupingBy(Bearing::utterance));
        this.home = home;
        known = new HashMap<>();
        List<Bearing> all = new ArrayList<>();
        for (int at = 0; at < keys.size(); at++) {
            List<Bearing> own = earlier.getOrDefault(keys.get(at), fresh.getOrDefault(at, List.of()));
            known.put(keys.get(at), own);
            for (Bearing one : own) {
                all.add(new Bearing(
                        one.claim(), at, one.stance(), one.reason(), one.clause(), one.words(), one.newValue()));
            }
        }
        return all;
    }
}
