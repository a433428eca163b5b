package dreamlog.ops.ui.live;

import dreamlog.events.Event;
import dreamlog.events.FactEvent.FactEnded;
import dreamlog.events.FactEvent.FactMerged;
import dreamlog.events.FileEvent.MemoryChanged;
import dreamlog.events.LogEvent.ForgetFinished;
import dreamlog.events.LogEvent.Purged;
import dreamlog.events.NightEvent.FindingsRecorded;
import dreamlog.events.Recorded;
import dreamlog.projections.ledger.Fact;
import dreamlog.projections.ledger.Ledger;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** What the page keeps of the log: facts, memory, questions and nights. It holds no text and no message. */
final class Fold implements Consumer<Recorded> {
    private final Ledger ledger = new Ledger();
    private final Tallies tallies = new Tallies();
    private final Map<String, Snapshot.Sighting> sightings = new HashMap<>();
    private final Map<Long, Integer> lastNights = new HashMap<>();
    private long revision;
    private int erasures;

    static boolean wants(String type) {
        return !type.startsWith("Message") || type.equals("MessageMisread");
    }

    @Override
    public void accept(Recorded recorded) {
        Event event = recorded.event();
        revision = recorded.seq();
        if (event instanceof MemoryChanged changed) {
            Snapshot.Sighting now = new Snapshot.Sighting(
                    changed.at(), ledger.memory().current().isEmpty());
            changed.files()
                    .forEach(file -> file.entries().forEach(entry -> sightings.putIfAbsent(entry.digest(), now)));
        } else if (event instanceof FactEnded ended) {
            lastNights.put(ended.fact(), ledger.nights().nextNumber() - 1);
        } else if (event instanceof FactMerged merged) {
            lastNights.put(merged.fact(), ledger.nights().nextNumber() - 1);
        } else if (event instanceof Purged || event instanceof ForgetFinished) {
            // Keys are destroyed between the two, so what was unsealed meanwhile has to go once more.
            erasures++;
        }
        if (!(event instanceof FindingsRecorded)) {
            ledger.apply(recorded);
        }
        tallies.apply(event, ledger);
    }

    int erasures() {
        return erasures;
    }

    Snapshot snapshot(int epoch, long records, Optional<String> trouble) {
        Map<Long, Fact> facts = new LinkedHashMap<>();
        ledger.facts().all().forEach(fact -> facts.put(fact.id(), fact));
        return new Snapshot(
                epoch,
                records,
                revision,
                tallies.nights(),
                facts,
                Map.copyOf(lastNights),
                ledger.standing().copy(),
                ledger.memory().files(),
                Map.copyOf(sightings),
                trouble);
    }
}
