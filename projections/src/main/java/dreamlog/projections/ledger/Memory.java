package dreamlog.projections.ledger;

import dreamlog.events.Event;
import dreamlog.events.FileEvent.Entry;
import dreamlog.events.FileEvent.MemoryChanged;
import dreamlog.events.FileEvent.MemoryFile;
import dreamlog.events.MemoryEvent.BridgeChecked;
import dreamlog.events.MemoryEvent.FileTidied;
import dreamlog.events.MemoryEvent.WriteIntended;
import dreamlog.events.NightEvent.NightClosed;
import dreamlog.events.NightEvent.NightOpened;
import dreamlog.events.SessionEvent.ReportAcknowledged;
import dreamlog.projections.fold.Stored;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The memory files as they are, and as the loss guard last saw them. */
@Stored
public final class Memory {
    private @Nullable MemoryChanged current;
    private List<MemoryFile> baseline = List.of();
    private List<MemoryFile> atNight = List.of();
    private int nightWithLoss;
    private @Nullable String bridgeTrouble;
    private final Map<String, Instant> addedAt = new HashMap<>();
    private final Set<String> edited = new HashSet<>();
    private final Map<String, FileTidied> tidied = new HashMap<>();

    void apply(Event event) {
        if (event instanceof MemoryChanged changed) {
            if (current != null) {
                Set<String> before = fingerprints(current);
                Set<String> after = fingerprints(changed);
                addedAt.keySet().retainAll(after);
                after.stream()
                        .filter(entry -> !before.contains(entry) && !edited.contains(entry))
                        .forEach(entry -> addedAt.put(entry, changed.at()));
                edited.removeAll(after);
            }
            current = changed;
        } else if (event instanceof WriteIntended write && write.before() != null && write.after() != null) {
            // What we leave of an entry is as old as it was, so older words can still speak against it.
            String successor = write.after().fingerprint();
            edited.add(successor);
            Optional.ofNullable(addedAt.get(write.before().fingerprint())).ifPresent(at -> addedAt.put(successor, at));
        } else if (event instanceof FileTidied tidy) {
            tidied.put(tidy.target(), tidy);
        } else if (event instanceof BridgeChecked checked) {
            bridgeTrouble = checked.trouble();
        } else if (event instanceof NightOpened && nightWithLoss == 0) {
            atNight = files();
        } else if (event instanceof NightClosed closed) {
            // A loss stays on the table until the agent has heard of it.
            boolean loss =
                    closed.decisions().alerts().stream().anyMatch(alert -> Buckets.LOSS_ALERTS.contains(alert.kind()));
            atNight = nightWithLoss == 0 ? atNight : files();
            nightWithLoss = loss ? closed.night() : 0;
            baseline = loss ? baseline : atNight;
        } else if (event instanceof ReportAcknowledged acknowledged && acknowledged.night() == nightWithLoss) {
            baseline = atNight;
            nightWithLoss = 0;
        }
    }

    private static Set<String> fingerprints(MemoryChanged memory) {
        return memory.files().stream()
                .flatMap(file -> file.entries().stream())
                .map(Entry::fingerprint)
                .collect(Collectors.toSet());
    }

    public Optional<MemoryChanged> current() {
        return Optional.ofNullable(current);
    }

    public List<MemoryFile> files() {
        return current == null ? List.of() : current.files();
    }

    public List<MemoryFile> baseline() {
        return baseline;
    }

    /** When each entry appeared, by fingerprint. Those that were there before our first look are of unknown age. */
    public Map<String, Instant> addedAt() {
        return Map.copyOf(addedAt);
    }

    /** Why we could not write them when we last tried. */
    public Optional<String> bridgeTrouble() {
        return Optional.ofNullable(bridgeTrouble);
    }

    public Optional<FileTidied> lastTidied(String target) {
        return Optional.ofNullable(tidied.get(target));
    }
}
