package dreamlog.projections.ledger;

import dreamlog.events.Event;
import dreamlog.events.PersonEvent.FactAffirmed;
import dreamlog.events.PersonEvent.FactCorrected;
import dreamlog.events.PersonEvent.MessageMisread;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Where people have set a reading right. Facts and entries are named by their fingerprints. */
@Stored
public final class Objections {
    private final Map<String, Instant> heldAt = new HashMap<>();
    private final Map<String, Instant> correctedAt = new HashMap<>();
    private final Set<String> misread = new HashSet<>();

    void apply(Event event) {
        if (event instanceof FactAffirmed affirmed) {
            heldAt.put(affirmed.fingerprint(), affirmed.at());
            correctedAt.remove(affirmed.fingerprint());
        } else if (event instanceof FactCorrected corrected) {
            correctedAt.put(corrected.fingerprint(), corrected.at());
            correctedAt.remove(corrected.instead());
            heldAt.put(corrected.instead(), corrected.at());
        } else if (event instanceof MessageMisread wrong) {
            misread.add(wrong.message() + " " + wrong.fingerprint());
        }
    }

    /** When a person last said that it still holds. */
    public Optional<Instant> heldAt(String fingerprint) {
        return Optional.ofNullable(heldAt.get(fingerprint));
    }

    /** When a person gave another text in its place. */
    public Optional<Instant> correctedAt(String fingerprint) {
        return Optional.ofNullable(correctedAt.get(fingerprint));
    }

    public boolean misread(String fingerprint, long message) {
        return !misread.isEmpty() && misread.contains(message + " " + fingerprint);
    }

    void addAll(Objections other) {
        heldAt.putAll(other.heldAt);
        correctedAt.putAll(other.correctedAt);
        misread.addAll(other.misread);
    }
}
