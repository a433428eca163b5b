package dreamlog.projections.plan;

import static java.util.Objects.requireNonNull;

import dreamlog.events.Change;
import dreamlog.events.Finding.Trait;
import dreamlog.events.MemoryEvent.Progress;
import dreamlog.events.TextId;
import dreamlog.events.Voice;
import dreamlog.projections.beliefs.Assessment;
import dreamlog.projections.beliefs.Cooldowns;
import dreamlog.projections.beliefs.Tonight;
import dreamlog.projections.proposals.Proposal;
import dreamlog.projections.settings.Setting;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Proposes to move an entry out of the way of a fact that matters more. It stays known, to the brief and recall. Ours give way
 * unasked. Of the others at most one a week is asked about, since a full file is the usual state, and none while tidying may do.
 */
final class MakingRoom {
    /** A longer entry says too much to give way to one fact. */
    private static final int LONGEST = 300;

    /** What a fact or an entry is worth: its weight first, and then the days on which it was said. */
    private record Worth(int weight, int days) {
        static final Comparator<Worth> ORDER =
                Comparator.comparingInt(Worth::weight).thenComparingInt(Worth::days);
    }

    private final Tonight tonight;
    private final Agenda agenda;
    private final Audiences audiences;
    private final MemoryEntries entries;
    private final Map<Long, Assessment> facts = new HashMap<>();
    private final Map<TextId, List<Assessment>> statedBy = new HashMap<>();

    MakingRoom(Tonight tonight, Agenda agenda, Audiences audiences, MemoryEntries entries, List<Assessment> assessed) {
        this.tonight = tonight;
        this.agenda = agenda;
        this.audiences = audiences;
        this.entries = entries;
        for (Assessment one : assessed) {
            facts.put(one.fact().id(), one);
            tonight.findings()
                    .stated(one.fact().text())
                    .ifPresent(claim -> statedBy.computeIfAbsent(claim.text(), first -> new ArrayList<>())
                            .add(one));
        }
    }

    void propose() {
        for (String target : List.of("memory", "user")) {
            agenda.standing().stream()
                    .filter(change -> change.kind() == Change.Kind.ADD
                            && change.target().equals(target)
                            && !fits(change)
                            && needsOnlyRoom(change))
                    .max(Comparator.comparing(this::worthOf, Worth.ORDER))
                    .ifPresent(this::makeRoomFor);
        }
    }

    private boolean needsOnlyRoom(Change addition) {
        return (addition.automatic()
                        && tonight.settings().text(Setting.APPLY_MODE).equals("auto"))
                || tonight.input()
                        .proposals()
                        .withNumber(addition.number())
                        .filter(old -> old.progress() == Progress.NO_ROOM)
                        .isPresent();
    }

    /** After a no, nothing is asked for the same waiting fact. */
    private void makeRoomFor(Change best) {
        Instant since = tonight.input()
                .proposals()
                .withNumber(best.number())
                .map(Proposal::createdAt)
                .orElse(tonight.input().now());
        List<Proposal> asked = agenda.earlier().stream()
                .filter(proposal -> proposal.terms().cause() == Change.Cause.ROOM
                        && !proposal.unasked()
                        && proposal.terms().target().equals(best.target()))
                .toList();
        if (asked.stream()
                        .anyMatch(proposal -> (proposal.said() == Proposal.Status.DECLINED
                                        || proposal.said() == Proposal.Status.UNDONE)
                                && (Cooldowns.within(tonight.input().held(), proposal.saidAt(), Duration.ofDays(30))
                                        || !proposal.saidAt().isBefore(since)))
                || agenda.standing().stream()
                        .anyMatch(change -> change.kind() == Change.Kind.REWRITE
                                && change.target().equals(best.target()))) {
            return;
        }
        boolean askedLately = asked.stream()
                .anyMatch(
                        proposal -> Cooldowns.within(tonight.input().held(), proposal.createdAt(), Duration.ofDays(7)));
        boolean auto = tonight.settings().text(Setting.APPLY_MODE).equals("auto");
        List<MemoryEntries.Located> spare = entries.all().stream()
                .filter(entry -> entry.target().equals(best.target())
                        && entry.entry().chars() <= LONGEST
                        && Stream.of(Trait.NAME, Trait.PINNED, Trait.QUEUED, Trait.DOCUMENT)
                                .noneMatch(trait -> tonight.findings().has(entry.text(), trait))
                        && Worth.ORDER.compare(worthOf(entry), worthOf(best)) < 0)
                .sorted(Comparator.comparing((MemoryEntries.Located entry) -> !agenda.waiting(keyOf(entry)))
                        .thenComparing(entry -> !ours(entry))
                        .thenComparing(this::worthOf, Worth.ORDER)
                        .thenComparingInt(entry -> -entry.entry().chars()))
                .toList();
        for (MemoryEntries.Located entry : spare) {
            if ((!askedLately || (auto && ours(entry)) || agenda.waiting(keyOf(entry)))
                    && agenda.put(moveOf(entry), Instant.MIN, true)) {
                return;
            }
        }
    }

    private boolean ours(MemoryEntries.Located entry) {
        return entries.lineage().ours(entry.entry().digest());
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

    private Worth worthOf(Change addition) {
        return new Worth(
                weightOf(
                        requireNonNull(facts.get(requireNonNull(addition.fact()).id()))),
                addition.days());
    }

    /** That of the best fact that it states. One that states none has a weight of its own. */
    private Worth worthOf(MemoryEntries.Located entry) {
        int days = tonight.beliefs().of(entry.entry()).days();
        return statedBy.getOrDefault(entry.text(), List.of()).stream()
                .map(one ->
                        new Worth(weightOf(one), Math.max(days, one.support().days())))
                .max(Worth.ORDER)
                .orElse(new Worth(
                        tonight.input().held().importance(entry.text()).weight(), days));
    }

    private int weightOf(Assessment one) {
        return tonight.input().held().importance(one.fact().text()).weight();
    }

    private static String keyOf(MemoryEntries.Located entry) {
        return "MOVE " + entry.entry().digest();
    }

    private Change moveOf(MemoryEntries.Located entry) {
        Change added = entries.soleAddition(entry).filter(sole -> ours(entry)).orElse(null);
        List<Voice> audience = audiences.toldOf(added);
        return new Change(
                0,
                Change.Kind.MOVE,
                Change.Cause.ROOM,
                keyOf(entry),
                added == null ? null : added.fact(),
                entry.target(),
                entry.place(null),
                List.of(),
                List.of(),
                0,
                audience,
                audiences.confidential(audience),
                ours(entry));
    }
}
