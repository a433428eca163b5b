package dreamlog.projections.facts;

import dreamlog.events.Event;
import dreamlog.events.LogEvent.Purged;
import dreamlog.events.PersonEvent.EvidenceWithdrawn;
import dreamlog.events.PersonEvent.FactAffirmed;
import dreamlog.events.PersonEvent.FactCorrected;
import dreamlog.events.PersonEvent.FactRejected;
import dreamlog.events.PersonEvent.MessageMisread;
import dreamlog.events.PersonEvent.ObjectionLifted;
import dreamlog.events.PersonEvent.RejectionLifted;
import dreamlog.projections.fold.Stored;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Where people have set a reading right, or want to hear no more of a fact. Facts and entries are named by their fingerprints. */
@Stored
public final class Objections {
    private final Map<String, Instant> heldAt = new HashMap<>();
    private final Map<String, FactCorrected> correctedAt = new HashMap<>();
    private final Set<String> misread = new HashSet<>();
    private final Map<String, FactRejected> rejections = new LinkedHashMap<>();

    public void apply(Event event) {
        if (event instanceof FactAffirmed affirmed) {
            heldAt.put(affirmed.fingerprint(), affirmed.at());
            correctedAt.remove(affirmed.fingerprint());
        } else if (event instanceof FactCorrected corrected) {
            correctedAt.put(corrected.fingerprint(), corrected);
            correctedAt.remove(corrected.instead());
            heldAt.put(corrected.instead(), corrected.at());
        } else if (event instanceof FactRejected rejected) {
            rejections.remove(rejected.fingerprint());
            rejections.put(rejected.fingerprint(), rejected);
        } else if (event instanceof RejectionLifted lifted) {
            rejections.remove(lifted.fingerprint());
        } else if (event instanceof Purged purged) {
            purged.barred().forEach(rejections::remove);
        } else if (event instanceof MessageMisread wrong) {
            misread.add(wrong.message() + " " + wrong.fingerprint());
        } else if (event instanceof EvidenceWithdrawn taken) {
            taken.messages().forEach(message -> misread.add(message + " " + taken.fingerprint()));
        } else if (event instanceof ObjectionLifted lifted && lifted.message() != null) {
            misread.remove(lifted.message() + " " + lifted.fingerprint());
        } else if (event instanceof ObjectionLifted lifted) {
            heldAt.remove(lifted.fingerprint());
        }
    }

    /** When a person last said that it still holds. */
    public Optional<Instant> heldAt(String fingerprint) {
        return Optional.ofNullable(heldAt.get(fingerprint));
    }

    /** A person gave another text in its place. */
    public Optional<FactCorrected> correction(String fingerprint) {
        return Optional.ofNullable(correctedAt.get(fingerprint));
    }

    public boolean misread(String fingerprint, long message) {
        return !misread.isEmpty() && misread.contains(message + " " + fingerprint);
    }

    /** By fingerprint, oldest first. */
    public Map<String, FactRejected> rejections() {
        return Collections.unmodifiableMap(rejections);
    }

    public void addAll(Objections other) {
        heldAt.putAll(other.heldAt);
        correctedAt.putAll(other.correctedAt);
        misread.addAll(other.misread);
        rejections.putAll(other.rejections);
    }
}
