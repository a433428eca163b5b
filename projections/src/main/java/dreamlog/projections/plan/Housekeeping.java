package dreamlog.projections.plan;

import static java.util.Objects.requireNonNull;

import dreamlog.events.Change;
import dreamlog.events.Decisions.FactRef;
import dreamlog.events.Finding.Overlapping;
import dreamlog.events.Finding.Trait;
import dreamlog.events.Span;
import dreamlog.events.Voice;
import dreamlog.projections.beliefs.Assessment;
import dreamlog.projections.beliefs.Obstacle;
import dreamlog.projections.beliefs.Tonight;
import dreamlog.projections.facts.Telling;
import java.time.Instant;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Proposes to take out what memory no longer needs: copies, clashes and what is over. That nobody has mentioned an entry is never a reason. */
public final class Housekeeping {
    private static final int UNANSWERED = 3;

    private final Tonight tonight;
    private final Agenda agenda;
    private final Audiences audiences;
    private final MemoryEntries entries;
    private final Map<Long, Assessment> facts = new HashMap<>();

    Housekeeping(
            Tonight tonight, Agenda agenda, Audiences audiences, MemoryEntries entries, List<Assessment> assessed) {
        this.tonight = tonight;
        this.agenda = agenda;
        this.audiences = audiences;
        this.entries = entries;
        assessed.forEach(one -> facts.put(one.fact().id(), one));
    }

    void propose() {
        for (MemoryEntries.Located entry : entries.all()) {
            entries.additionsIn(entry).forEach(added -> review(entry, added));
        }
        for (Overlapping pair : tonight.findings().overlapping()) {
            // Of two that clash, the one further down was written later.
            Span going = pair.clash() ? pair.first() : pair.second();
            entries.withText(going.text())
                    .ifPresent(entry -> put(
                            pair.clash() ? Change.Cause.CLASH : Change.Cause.COPY,
                            entry,
                            new Change.Place(
                                    entry.entry().digest(), going, pair.clash() ? pair.second() : pair.first()),
                            entries.soleAddition(entry).orElse(null),
                            List.of()));
        }
    }

    /** Of an entry that groups several additions, only the claim of this one is at stake. */
    private void review(MemoryEntries.Located entry, Change added) {
        FactRef fact = requireNonNull(added.fact());
        Assessment one = facts.get(fact.id());
        boolean sole = entries.soleAddition(entry).isPresent();
        Span claim = sole
                ? null
                : tonight.findings()
                        .stated(fact.text())
                        .filter(stated -> stated.text().equals(entry.text()))
                        .orElse(null);
        if (sole && one != null && one.has(Obstacle.EXPIRED)) {
            put(Change.Cause.EXPIRED, entry, entry.place(null), added, List.of());
        } else if ((sole || claim != null)
                && !added.confidential()
                && audiences.confidential(one == null ? added.voices() : Telling.voicesOf(audiences.of(one.fact())))) {
            // Until now the home had one person and no group, so those words were the owner's.
            put(
                    Change.Cause.SHARED,
                    entry,
                    entry.place(claim),
                    added,
                    Stream.concat(Stream.of(Voice.TERMINAL), added.voices().stream())
                            .distinct()
                            .sorted()
                            .toList());
        }
    }

    private void put(
            Change.Cause cause,
            MemoryEntries.Located entry,
            Change.Place place,
            @Nullable Change added,
            List<Voice> voices) {
        // A pin says that an entry is to stay, not that strangers may read it.
        if (cause != Change.Cause.SHARED && tonight.findings().has(entry.text(), Trait.PINNED)) {
            return;
        }
        List<Voice> audience = voices.isEmpty() ? audiences.toldOf(added) : voices;
        Set<Change.Cause> routine = EnumSet.of(Change.Cause.COPY, Change.Cause.CLASH);
        agenda.put(
                new Change(
                        0,
                        Change.Kind.REMOVE,
                        cause,
                        cause + " " + place.digest() + " " + place.claim().start(),
                        added == null ? null : added.fact(),
                        entry.target(),
                        place,
                        List.of(),
                        List.of(),
                        0,
                        audience,
                        audiences.confidential(audience),
                        cause == Change.Cause.EXPIRED),
                Instant.MIN,
                !tonight.findings().has(entry.text(), Trait.QUEUED)
                        && (!routine.contains(cause)
                                || agenda.unanswered(change -> routine.contains(change.cause())) < UNANSWERED));
    }
}
