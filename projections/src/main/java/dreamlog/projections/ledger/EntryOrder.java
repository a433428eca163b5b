package dreamlog.projections.ledger;

import dreamlog.events.Change;
import dreamlog.events.Event;
import dreamlog.events.FileEvent.Entry;
import dreamlog.events.FileEvent.MemoryChanged;
import dreamlog.events.FileEvent.MemoryFile;
import dreamlog.events.MemoryEvent.WriteIntended;
import dreamlog.projections.fold.Stored;
import dreamlog.projections.proposals.Proposal;
import dreamlog.projections.proposals.Proposals;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The order of each file's entries, with those that our writes took still in their places, so that any order of undos restores it. */
@Stored
public final class EntryOrder {
    private final Map<String, List<String>> byTarget = new HashMap<>();
    private final Set<String> touched = new HashSet<>();

    void apply(Event event, Proposals proposals) {
        if (event instanceof MemoryChanged changed) {
            changed.files().forEach(this::follow);
        } else if (event instanceof WriteIntended write) {
            proposals.withNumber(write.proposal()).map(Proposal::change).ifPresent(change -> follow(write, change));
        }
    }

    private void follow(MemoryFile file) {
        if (file.target() == null) {
            return;
        }
        List<String> order =
                new ArrayList<>(file.entries().stream().map(Entry::digest).toList());
        Set<String> present = new HashSet<>(order);
        String previous = null;
        for (String digest : byTarget.getOrDefault(file.target(), List.of())) {
            if (touched.contains(digest) && present.add(digest)) {
                order.add(order.indexOf(previous) + 1, digest);
            }
            previous = present.contains(digest) ? digest : previous;
        }
        byTarget.put(file.target(), order);
    }

    /** Each version of an entry stands beside the one before. */
    private void follow(WriteIntended write, Change change) {
        Stream.concat(write.taken().stream(), write.left().stream()).forEach(entry -> touched.add(entry.digest()));
        List<String> order = byTarget.computeIfAbsent(change.target(), first -> new ArrayList<>());
        if (write.after() != null && !order.contains(write.after().digest())) {
            int at = order.indexOf(
                    write.before() != null
                            ? write.before().digest()
                            : change.place() == null ? null : change.place().digest());
            order.add(at < 0 ? order.size() : at + 1, write.after().digest());
        }
    }

    /** Where an entry belongs among those that are there now; empty if it was never seen. */
    public OptionalInt positionOf(String target, String digest, List<String> present) {
        List<String> order = byTarget.getOrDefault(target, List.of());
        int at = order.indexOf(digest);
        return at < 0
                ? OptionalInt.empty()
                : OptionalInt.of(IntStream.iterate(at - 1, i -> i >= 0, i -> i - 1)
                                .map(i -> present.indexOf(order.get(i)))
                                .filter(found -> found >= 0)
                                .findFirst()
                                .orElse(-1)
                        + 1);
    }
}
