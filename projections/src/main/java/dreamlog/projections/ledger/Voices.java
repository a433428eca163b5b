package dreamlog.projections.ledger;

import static java.util.Objects.requireNonNullElse;

import dreamlog.events.Voice;
import dreamlog.events.Voice.Told;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Who has told each fact, where, and when they first did. */
@Stored
final class Voices {
    private final Map<String, List<Telling>> byFingerprint = new HashMap<>();

    /** @param recordedAt stands in for the time that an earlier record lacks */
    void add(Told told, Instant recordedAt) {
        List<Telling> all = new ArrayList<>(of(told.fingerprint()));
        Telling given = new Telling(told.voice(), requireNonNullElse(told.at(), recordedAt));
        if (all.stream().noneMatch(given::repeats)) {
            all.removeIf(old -> old.voice().equals(given.voice()));
            all.add(given);
            all.sort(Comparator.comparing(Telling::voice));
            byFingerprint.put(told.fingerprint(), List.copyOf(all));
        }
    }

    List<Telling> of(String fingerprint) {
        return byFingerprint.getOrDefault(fingerprint, List.of());
    }

    /** A new text of a private fact stays with those who told the old one. Failing that, it is the owner's. */
    List<Telling> of(Fact fact) {
        List<Telling> own = of(fact.fingerprint());
        List<Telling> tellings = !own.isEmpty()
                ? own
                : fact.past().stream()
                        .flatMap(version -> of(version.fingerprint()).stream())
                        .filter(told -> !told.voice().group())
                        .distinct()
                        .toList();
        return tellings.isEmpty() ? Telling.BY_NOBODY : tellings;
    }

    void withdraw(String fingerprint, List<Voice> voices) {
        byFingerprint.computeIfPresent(
                fingerprint,
                (key, all) -> all.stream()
                        .filter(told -> !voices.contains(told.voice()))
                        .toList());
    }

    void drop(Set<String> fingerprints) {
        byFingerprint.keySet().removeAll(fingerprints);
    }

    void addAll(Voices other) {
        byFingerprint.putAll(other.byFingerprint);
    }
}
