package dreamlog.projections.beliefs;

import static java.util.Objects.requireNonNull;

import dreamlog.events.Change;
import dreamlog.events.FileEvent.Entry;
import dreamlog.events.Finding;
import dreamlog.events.Finding.Marked;
import dreamlog.events.Finding.Stated;
import dreamlog.events.Finding.Trait;
import dreamlog.events.MemoryEvent.WriteIntended;
import dreamlog.events.Span;
import dreamlog.events.TextId;
import dreamlog.projections.ledger.Ledger;
import dreamlog.projections.proposals.Lineage;
import dreamlog.projections.proposals.Proposal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Only a night reads which facts memory states. What we have written since then is known without reading. */
final class OwnWrites {
    private OwnWrites() {}

    /** The last night's findings, with the facts that we have put into memory or taken out of it since. */
    static List<Finding> upon(Ledger ledger) {
        Instant night = ledger.nights().last().map(last -> last.opened().at()).orElse(Instant.MIN);
        List<Proposal> writes = ledger.proposals().changes().stream()
                .filter(one -> one.write() != null && !one.write().at().isBefore(night))
                .filter(one -> one.written() || requireNonNull(one.write()).reverse())
                .sorted(Comparator.comparing(one -> requireNonNull(one.write()).at()))
                .toList();
        if (writes.isEmpty()) {
            return ledger.nights().found();
        }
        Map<TextId, List<Finding>> moved = new HashMap<>();
        Lineage lineage = new Lineage(ledger.proposals());
        List<Span> gone = new ArrayList<>();
        for (Proposal proposal : writes) {
            Change change = proposal.terms();
            // A person's wording may say something else, and removing one of two copies leaves the other.
            boolean adds = change.kind() == Change.Kind.ADD && proposal.wording() == null;
            boolean removes = change.kind() == Change.Kind.REMOVE && change.cause() != Change.Cause.COPY;
            if (change.fact() != null && (adds || removes)) {
                TextId fact = change.fact().text();
                moved.put(
                        fact,
                        adds == proposal.written()
                                ? inMemory(fact, requireNonNull(proposal.write()), ledger)
                                : List.of());
            } else if ((change.kind() == Change.Kind.REPLACE || change.kind() == Change.Kind.MOVE)
                    && change.place() != null
                    && proposal.written()) {
                gone.add(change.place().claim());
                // A fact of several sentences is in memory without any one claim stating it.
                requireNonNull(proposal.write())
                        .taken()
                        .forEach(entry -> ledger.facts().live().stream()
                                .filter(fact -> fact.fingerprint().equals(entry.fingerprint()))
                                .forEach(fact -> moved.put(fact.text(), List.of())));
                // The night saw its facts in the entries that were grouped into it since.
                lineage.behind(change.place().digest()).stream()
                        .map(step -> step.proposal().terms())
                        .filter(earlier -> earlier.kind() == Change.Kind.REWRITE)
                        .forEach(rewrite -> {
                            requireNonNull(rewrite.place()).parts().forEach(part -> gone.add(part.claim()));
                            lineage.additionsIn(change.place().digest())
                                    .forEach(added -> moved.remove(
                                            requireNonNull(added.fact()).text()));
                        });
            }
        }
        for (Finding finding : ledger.nights().found()) {
            if (finding instanceof Stated stated && gone.stream().anyMatch(stated.claim()::overlaps)) {
                moved.putIfAbsent(stated.fact(), List.of());
            }
        }
        return Stream.concat(
                        ledger.nights().found().stream().filter(finding -> !placesAny(finding, moved.keySet())),
                        moved.values().stream().flatMap(List::stream))
                .toList();
    }

    private static boolean placesAny(Finding finding, Set<TextId> facts) {
        return finding instanceof Stated stated
                ? facts.contains(stated.fact())
                : finding instanceof Marked mark && mark.trait() == Trait.IN_MEMORY && facts.contains(mark.text());
    }

    /** Nothing if the entry has gone again. Its claim is known only where the write made the whole entry. */
    private static List<Finding> inMemory(TextId fact, WriteIntended write, Ledger ledger) {
        Entry left = write.reverse() ? write.before() : write.after();
        Finding mark = Marked.as(fact, Trait.IN_MEMORY);
        return ledger.memory().files().stream()
                .flatMap(file -> file.entries().stream())
                .filter(entry -> left != null && entry.digest().equals(left.digest()))
                .flatMap(entry -> Stream.ofNullable(entry.text()))
                .findFirst()
                .map(entry -> write.before() == null || write.after() == null
                        ? List.of(mark, new Stated(fact, Span.whole(entry)))
                        : List.of(mark))
                .orElse(List.of());
    }
}
