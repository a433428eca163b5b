package dreamlog.projections.facts;

import static java.util.Objects.requireNonNullElse;

import dreamlog.events.Event;
import dreamlog.events.LogEvent.Purged;
import dreamlog.events.NightEvent.NightClosed;
import dreamlog.events.PersonEvent.EvidenceWithdrawn;
import dreamlog.events.PersonEvent.FactCorrected;
import dreamlog.events.ReaderEvent.BatchSent;
import dreamlog.events.ReaderEvent.FactsTold;
import dreamlog.events.Voice;
import dreamlog.events.Voice.Told;
import dreamlog.projections.fold.Stored;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Who has told each fact, where, and when they first did. */
@Stored
public final class Tellings {
    private final Map<String, List<Telling>> byFingerprint = new HashMap<>();

    private Instant readAt = Instant.EPOCH;

    public void apply(Event event, Instant nightAt) {
        if (event instanceof BatchSent sent) {
            readAt = sent.at();
        } else if (event instanceof FactsTold learned) {
            learned.told().forEach(told -> add(told, readAt));
        } else if (event instanceof NightClosed closed) {
            closed.decisions().planned().told().forEach(told -> add(told, nightAt));
        } else if (event instanceof FactCorrected corrected) {
            corrected.voices().forEach(voice -> add(new Told(corrected.instead(), voice, null), corrected.at()));
        } else if (event instanceof EvidenceWithdrawn taken) {
            byFingerprint.computeIfPresent(
                    taken.fingerprint(),
                    (key, all) -> all.stream()
                            .filter(told -> !taken.voices().contains(told.voice()))
                            .toList());
        } else if (event instanceof Purged purged) {
            purged.barred().forEach(byFingerprint::remove);
        }
    }

    /** @param recordedAt stands in for the time that an earlier record lacks */
    private void add(Told told, Instant recordedAt) {
        List<Telling> all = new ArrayList<>(of(told.fingerprint()));
        Telling given = new Telling(told.voice(), requireNonNullElse(told.at(), recordedAt));
        if (all.stream().noneMatch(given::repeats)) {
            all.removeIf(old -> old.voice().equals(given.voice()));
            all.add(given);
            all.sort(Comparator.comparing(Telling::voice));
            byFingerprint.put(told.fingerprint(), List.copyOf(all));
        }
    }

    /** Who is known to have told this very text. */
    public List<Telling> of(String fingerprint) {
        return byFingerprint.getOrDefault(fingerprint, List.of());
    }

    /** A new text of a private fact stays with those who told the old one. Failing that, it is the owner's. */
    public List<Telling> of(Fact fact) {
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

    public List<Voice> voicesOf(Fact fact) {
        return Telling.voicesOf(of(fact));
    }

    public void addAll(Tellings other) {
        byFingerprint.putAll(other.byFingerprint);
        readAt = other.readAt;
    }
}
