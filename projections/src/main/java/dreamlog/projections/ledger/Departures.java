package dreamlog.projections.ledger;

import static java.util.Objects.requireNonNull;

import dreamlog.events.Change;
import dreamlog.events.Decisions.FactRef;
import dreamlog.events.Event;
import dreamlog.events.FileEvent.Entry;
import dreamlog.events.FileEvent.MemoryChanged;
import dreamlog.events.FileEvent.MemoryFile;
import dreamlog.events.Finding.Stated;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.fold.Stored;
import dreamlog.projections.proposals.Proposal;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The facts whose entry has left memory because the agent or a person wanted it gone. They must not come back by another door.
 * An entry that we moved, corrected or rewrote is no departure.
 */
@Stored
public final class Departures {
    private static final Set<Change.Cause> UNWANTED =
            Set.of(Change.Cause.STALE, Change.Cause.CLASH, Change.Cause.FORGOTTEN);

    private final Map<Long, Instant> byFact = new HashMap<>();

    /** Call it before the other parts of the ledger take the event. */
    void apply(Event event, Ledger before) {
        if (event instanceof MemoryChanged changed) {
            Set<String> staying = entriesIn(changed.files()).map(Entry::digest).collect(Collectors.toSet());
            entriesIn(before.memory().files())
                    .filter(entry -> !staying.contains(entry.digest()))
                    .forEach(entry -> leave(entry, changed.at(), before));
        }
    }

    private static Stream<Entry> entriesIn(List<MemoryFile> files) {
        return files.stream().filter(file -> file.target() != null).flatMap(file -> file.entries().stream());
    }

    private void leave(Entry entry, Instant at, Ledger ledger) {
        Optional<Proposal> last = ledger.proposals().changes().stream()
                .filter(one -> one.write() != null
                        && Stream.concat(one.write().taken().stream(), one.write().left().stream())
                                .anyMatch(side -> is(side, entry)))
                .max(Comparator.comparing(one -> requireNonNull(one.write()).at()));
        boolean stillWanted = last.filter(one -> tookAway(one, entry))
                .filter(Departures::keepsItsFacts)
                .isPresent();
        Stream.of(
                        // A fact of several sentences is stated by no one claim.
                        ledger.facts().live().stream()
                                .filter(fact -> fact.fingerprint().equals(entry.fingerprint()))
                                .map(Fact::text),
                        ledger.nights().found().stream()
                                .flatMap(finding -> finding instanceof Stated stated
                                                && stated.claim().text().equals(entry.text())
                                        ? Stream.of(stated.fact())
                                        : Stream.empty()),
                        last
                                .map(Proposal::terms)
                                .filter(change -> change.kind() == Change.Kind.ADD)
                                .map(Change::fact)
                                .map(FactRef::text)
                                .stream())
                .flatMap(facts -> facts)
                .forEach(fact -> byFact.compute(fact.value(), (id, earlier) -> stillWanted ? null : at));
    }

    private static boolean is(Entry side, Entry entry) {
        return side.digest().equals(entry.digest());
    }

    private static boolean tookAway(Proposal proposal, Entry entry) {
        return requireNonNull(proposal.write()).taken().stream().anyMatch(side -> is(side, entry));
    }

    /** A person's undo of an addition takes the fact back too. A backfill's rollback says nothing of it. */
    private static boolean keepsItsFacts(Proposal proposal) {
        return proposal.terms().kind() == Change.Kind.ADD
                ? proposal.unasked()
                : !UNWANTED.contains(proposal.terms().cause());
    }

    /** When we last saw an entry go that stated this fact. Memory may state it again since. */
    public Optional<Instant> of(Fact fact) {
        return Optional.ofNullable(byFact.get(fact.text().value()));
    }

    /** Whether it has departed, and nobody has said since that it holds. */
    public boolean silences(Fact fact, Optional<Instant> lastSaid, Optional<Instant> heldAt) {
        return of(fact).filter(
                        at -> Stream.concat(lastSaid.stream(), heldAt.stream()).noneMatch(said -> !said.isBefore(at)))
                .isPresent();
    }
}
