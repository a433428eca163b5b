package dreamlog.projections.plan;

import static java.util.Objects.requireNonNull;

import dreamlog.events.Change;
import dreamlog.events.Decisions.EntryItem;
import dreamlog.events.Finding.Overlapping;
import dreamlog.events.Finding.Trait;
import dreamlog.events.MemoryEvent.Progress;
import dreamlog.events.Span;
import dreamlog.events.TextId;
import dreamlog.events.Voice;
import dreamlog.projections.beliefs.Assessment;
import dreamlog.projections.beliefs.Beliefs;
import dreamlog.projections.beliefs.Cooldowns;
import dreamlog.projections.beliefs.Obstacle;
import dreamlog.projections.beliefs.Tonight;
import dreamlog.projections.facts.Telling;
import dreamlog.projections.proposals.Proposal;
import dreamlog.projections.settings.Setting;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Proposes to take out what memory no longer needs: copies, clashes, what is stale or over, and what is in a better fact's way. */
public final class Housekeeping {
    private static final int UNANSWERED = 3;

    /** A longer entry is taken for several claims, and is never offered for removal whole. */
    private static final int ONE_CLAIM = 300;

    private final Tonight tonight;
    private final Agenda agenda;
    private final Audiences audiences;
    private final MemoryEntries entries;
    private final Map<Long, Assessment> facts = new HashMap<>();
    private final Map<TextId, Change> ours = new LinkedHashMap<>();

    Housekeeping(
            Tonight tonight, Agenda agenda, Audiences audiences, MemoryEntries entries, List<Assessment> assessed) {
        this.tonight = tonight;
        this.agenda = agenda;
        this.audiences = audiences;
        this.entries = entries;

        assessed.forEach(one -> facts.put(one.fact().id(), one));
        agenda.earlier()
                .forEach(proposal ->
                        entries.addedBy(proposal).ifPresent(entry -> ours.put(entry.text(), proposal.terms())));
    }

    void propose(List<EntryItem> stale) {
        ours.forEach(this::review);
        List.of("memory", "user").forEach(this::makeRoom);
        for (Overlapping pair : tonight.findings().overlapping()) {
            // Of two that clash, the one further down was written later.
            Span going = pair.clash() ? pair.first() : pair.second();
            entries.withText(going.text())
                    .ifPresent(entry -> put(
                            pair.clash() ? Change.Cause.CLASH : Change.Cause.COPY,
                            entry,
                            new Change.Place(
                                    entry.entry().digest(), going, pair.clash() ? pair.second() : pair.first()),
                            List.of()));
        }
        stale.forEach(item -> entries.withText(item.entry().entry())
                .filter(entry -> entry.entry().chars() <= ONE_CLAIM)
                .ifPresent(entry -> put(Change.Cause.STALE, entry, entry.place(null), List.of())));
    }

    /** A stale entry is named once and then rests, so its question stands until somebody mentions it or it changes. */
    boolean stillStale(Change change) {
        return change.cause() == Change.Cause.STALE
                && entries.withText(requireNonNull(change.place()).claim().text())
                        .filter(entry -> daysFor(entry, tonight.lately()) == 0)
                        .isPresent();
    }

    private void review(TextId text, Change added) {
        MemoryEntries.Located entry = entries.withText(text).orElseThrow();
        Assessment one = facts.get(requireNonNull(added.fact()).id());
        if (one != null && one.has(Obstacle.EXPIRED)) {
            put(Change.Cause.EXPIRED, entry, entry.place(null), List.of());
        } else if (!added.confidential()
                && audiences.confidential(one == null ? added.voices() : Telling.voicesOf(audiences.of(one.fact())))) {
            // Until now the home had one person and no group, so those words were the owner's.
            put(
                    Change.Cause.SHARED,
                    entry,
                    entry.place(null),
                    Stream.concat(Stream.of(Voice.TERMINAL), added.voices().stream())
                            .distinct()
                            .sorted()
                            .toList());
        }
    }

    /** One question at a time and at most one a week, since a full file is the usual state. After a no none for the same waiting fact. */
    private void makeRoom(String target) {
        Optional<Change> best = agenda.standing().stream()
                .filter(change ->
                        change.kind() == Change.Kind.ADD && change.target().equals(target) && !fits(change))
                .filter(change -> (change.automatic()
                                && tonight.settings().text(Setting.APPLY_MODE).equals("auto"))
                        || tonight.input()
                                .proposals()
                                .withNumber(change.number())
                                .filter(old -> old.progress() == Progress.NO_ROOM)
                                .isPresent())
                .max(Comparator.comparingInt(Change::days));
        if (best.isEmpty()) {
            return;
        }
        Instant since = tonight.input()
                .proposals()
                .withNumber(best.get().number())
                .map(Proposal::createdAt)
                .orElse(tonight.input().now());
        List<Proposal> asked = agenda.earlier().stream()
                .filter(proposal -> proposal.terms().cause() == Change.Cause.ROOM
                        && proposal.terms().target().equals(target))
                .toList();
        if (asked.stream()
                .anyMatch(proposal -> proposal.said() == Proposal.Status.DECLINED
                        && (Cooldowns.within(tonight.input().held(), proposal.saidAt(), Duration.ofDays(30))
                                || !proposal.saidAt().isBefore(since)))) {
            return;
        }
        List<MemoryEntries.Located> spare = entries.all().stream()
                .filter(entry -> entry.target().equals(target)
                        && entry.entry().chars() <= ONE_CLAIM
                        && !tonight.findings().has(entry.text(), Trait.NAME)
                        && daysFor(entry) < best.get().days())
                .sorted(Comparator.comparing((MemoryEntries.Located entry) ->
                                !agenda.waiting(keyOf(Change.Cause.ROOM, entry.place(null))))
                        .thenComparing(entry -> !ours.containsKey(entry.text()))
                        .thenComparingInt(this::daysFor)
                        .thenComparingInt(entry -> -entry.entry().chars()))
                .toList();
        boolean askedLately = asked.stream()
                .anyMatch(
                        proposal -> Cooldowns.within(tonight.input().held(), proposal.createdAt(), Duration.ofDays(7)));
        for (MemoryEntries.Located entry : spare) {
            if ((!askedLately || agenda.waiting(keyOf(Change.Cause.ROOM, entry.place(null))))
                    && put(Change.Cause.ROOM, entry, entry.place(null), List.of())) {
                return;
            }
        }
    }

    /** Whether it leaves a fifth of its file free, after the additions before it. */
    private boolean fits(Change change) {
        int added = 0;
        for (Change other : agenda.standing()) {
            if (other.kind() == Change.Kind.ADD
                    && other.target().equals(change.target())
                    && (other.automatic() || other.equals(change))) {
                added += Room.SEPARATOR
                        + tonight.findings().size(requireNonNull(other.fact()).text());
            }
            if (other.equals(change)) {
                break;
            }
        }
        int growth = added;
        return tonight.input().memory().stream()
                .filter(file -> change.target().equals(file.target()))
                .allMatch(file ->
                        Room.in(file.path(), file.chars(), tonight.settings()).spares(growth));
    }

    /** On how many days people confirmed the entry, or the fact that we made it from. */
    private int daysFor(MemoryEntries.Located entry) {
        return daysFor(entry, tonight.beliefs());
    }

    private int daysFor(MemoryEntries.Located entry, Beliefs beliefs) {
        Change added = ours.get(entry.text());
        Assessment one =
                added == null ? null : facts.get(requireNonNull(added.fact()).id());
        return Math.max(
                beliefs.of(entry.entry()).days(),
                one == null ? 0 : beliefs.of(one.fact()).support().days());
    }

    private static String keyOf(Change.Cause cause, Change.Place place) {
        return cause + " " + place.digest() + " " + place.claim().start();
    }

    private boolean put(Change.Cause cause, MemoryEntries.Located entry, Change.Place place, List<Voice> voices) {
        if (tonight.findings().has(entry.text(), Trait.PINNED)) {
            return false;
        }
        Change added = ours.get(entry.text());
        // A private fact that stands in memory is still named in no other chat.
        List<Voice> audience = voices.isEmpty() && added != null && audiences.confidential(added.voices())
                ? Stream.concat(Stream.of(Voice.TERMINAL), added.voices().stream())
                        .distinct()
                        .toList()
                : voices;
        boolean urgent = cause == Change.Cause.EXPIRED || cause == Change.Cause.SHARED || cause == Change.Cause.ROOM;
        Set<Change.Cause> routine = EnumSet.of(Change.Cause.COPY, Change.Cause.CLASH, Change.Cause.STALE);
        return agenda.put(
                new Change(
                        0,
                        Change.Kind.REMOVE,
                        cause,
                        keyOf(cause, place),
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
                        && (urgent || agenda.unanswered(change -> routine.contains(change.cause())) < UNANSWERED));
    }
}
