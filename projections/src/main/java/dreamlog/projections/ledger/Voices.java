package dreamlog.projections.ledger;

import dreamlog.events.Voice;
import dreamlog.events.Voice.Told;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Who has spoken of each fact, and where, however long ago. */
@Stored
final class Voices {
    private final Map<String, List<Voice>> byFingerprint = new HashMap<>();

    void add(Told told) {
        byFingerprint.merge(
                told.fingerprint(),
                List.of(told.voice()),
                (old, given) -> Stream.concat(old.stream(), given.stream())
                        .distinct()
                        .sorted()
                        .toList());
    }

    List<Voice> of(String fingerprint) {
        return byFingerprint.getOrDefault(fingerprint, List.of());
    }

    /** A new text of a private fact stays with those who told the old one. Failing that, it is the owner's. */
    List<Voice> of(Fact fact) {
        List<Voice> own = of(fact.fingerprint());
        List<Voice> voices = !own.isEmpty()
                ? own
                : fact.past().stream()
                        .flatMap(version -> of(version.fingerprint()).stream())
                        .filter(voice -> !voice.group())
                        .distinct()
                        .toList();
        return voices.isEmpty() ? List.of(Voice.TERMINAL) : voices;
    }

    void drop(Set<String> fingerprints) {
        byFingerprint.keySet().removeAll(fingerprints);
    }

    void addAll(Voices other) {
        byFingerprint.putAll(other.byFingerprint);
    }
}
