package dreamlog.replay.past;

import dreamlog.events.Event;
import dreamlog.events.FactEvent.FactEnded;
import dreamlog.events.FactEvent.FactMerged;
import dreamlog.events.Failure;
import dreamlog.events.FileEvent.MemoryChanged;
import dreamlog.events.NightEvent.NightClosed;
import dreamlog.events.Recorded;
import dreamlog.projections.facts.Fact;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** What happened when: each night with its news, each entry's first sighting and each fact's last night. It holds no text. */
public final class History implements Consumer<Recorded> {
    private final Tallies tallies = new Tallies();
    private final Map<String, Sighting> sightings = new HashMap<>();
    private final Map<Long, Integer> lastNights = new HashMap<>();
    private boolean looked;
    private int lastNight;

    /** When an entry was first seen, and whether that was our first look at the files. */
    public record Sighting(Instant at, boolean firstLook) {}

    @Override
    public synchronized void accept(Recorded recorded) {
        Event event = recorded.event();
        tallies.apply(recorded);
        if (event instanceof MemoryChanged changed) {
            Sighting now = new Sighting(changed.at(), !looked);
            changed.files()
                    .forEach(file -> file.entries().forEach(entry -> sightings.putIfAbsent(entry.digest(), now)));
            looked = true;
        } else if (event instanceof NightClosed closed) {
            lastNight = closed.night();
        } else if (event instanceof FactEnded ended) {
            lastNights.put(ended.fact(), lastNight);
        } else if (event instanceof FactMerged merged) {
            lastNights.put(merged.fact(), lastNight);
        }
    }

    public synchronized List<NightTally> nights() {
        return tallies.nights();
    }

    public NightTally night(int number) {
        return nights().stream()
                .filter(tally -> tally.night().number() == number)
                .findAny()
                .orElseThrow(
                        () -> new Failure("There is no night " + number + ". Choose one from the list of nights."));
    }

    /** 0 while none has run. */
    public synchronized int lastNight() {
        return lastNight;
    }

    /** The last night before the fact was ended or merged. */
    public synchronized int lastNightOf(Fact fact) {
        return lastNights.getOrDefault(fact.id(), 0);
    }

    /** Of any entry that memory ever held. */
    public synchronized Optional<Sighting> sighting(String digest) {
        return Optional.ofNullable(sightings.get(digest));
    }
}
