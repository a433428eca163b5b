package dreamlog.projections.plan;

import dreamlog.events.Change;
import dreamlog.events.Closeness;
import dreamlog.events.Decisions.FactRef;
import dreamlog.events.Finding.Alike;
import dreamlog.events.Finding.Clashing;
import dreamlog.events.Finding.Trait;
import dreamlog.events.MemoryEvent.Progress;
import dreamlog.events.Span;
import dreamlog.events.TextId;
import dreamlog.events.Voice;
import dreamlog.projections.beliefs.Assessment;
import dreamlog.projections.beliefs.Obstacle;
import dreamlog.projections.beliefs.Support;
import dreamlog.projections.beliefs.Tonight;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.facts.Telling;
import dreamlog.projections.people.People;
import dreamlog.projections.proposals.Proposal;
import dreamlog.projections.settings.Setting;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Proposes to add the promoted facts to memory, the best evidenced first. */
public final class Additions {
    private static final int PER_NIGHT = 5;

    /** Three notes' worth. Whoever has not answered those is not helped by more. */
    private static final int UNANSWERED = 9;

    private static final int WAITING_FOR_ROOM = 5;

    private final Tonight tonight;
    private final Agenda agenda;
    private final Audiences audiences;
    private final MemoryEntries entries;
    private final Map<TextId, List<TextId>> alike = new HashMap<>();
    private final Set<TextId> taken = new HashSet<>();
    private final Map<List<Object>, Boolean> turns = new HashMap<>();
    private final Map<String, Instant> removedAt = new HashMap<>();

    Additions(Tonight tonight, Agenda agenda, Audiences audiences, MemoryEntries entries) {
        this.tonight = tonight;
        this.agenda = agenda;
        this.audiences = audiences;
        this.entries = entries;
        for (Alike pair : tonight.findings().alike()) {
            alike.computeIfAbsent(pair.a(), key -> new ArrayList<>()).add(pair.b());
            alike.computeIfAbsent(pair.b(), key -> new ArrayList<>()).add(pair.a());
        }
        agenda.standing().forEach(change -> change.content().forEach(piece -> taken.add(piece.text())));
        agenda.earlier().forEach(this::recall);
    }

    /** What was declined, or stands in memory in a person's wording, is not offered again; what left memory needs new evidence. */
    private void recall(Proposal proposal) {
        Change change = proposal.terms();
        FactRef fact = change.fact();
        if (fact != null && change.kind() == Change.Kind.ADD) {
            if (proposal.said() == Proposal.Status.DECLINED
                    || entries.addedBy(proposal).isPresent()) {
                taken.add(fact.text());
            }
        } else if (fact != null && proposal.written()) {
            removedAt.put(fact.fingerprint(), proposal.saidAt());
        }
    }

    static String keyOf(Fact fact) {
        return "add " + fact.fingerprint();
    }

    void propose(List<Assessment> facts) {
        List<Assessment> ready = facts.stream()
                .filter(one -> one.passesBut(Obstacle.RESTING, Obstacle.STAGED)
                        && !tonight.findings().has(one.fact().text(), Trait.UNWRITABLE)
                        // Nobody is asked to publish what was said in private.
                        && !audiences.confidential(one.fact()))
                .sorted(Comparator.comparing((Assessment one) -> !agenda.waiting(keyOf(one.fact())))
                        .thenComparingInt(one -> -tonight.input()
                                .held()
                                .importance(one.fact().text())
                                .weight())
                        .thenComparingInt(one -> -one.support().days())
                        .thenComparingDouble(one -> -one.score().total())
                        .thenComparingLong(one -> one.fact().id()))
                .toList();
        for (Assessment one : ready) {
            TextId text = one.fact().text();
            boolean waiting = agenda.waiting(keyOf(one.fact()));
            if (!waiting && agenda.added(change -> change.kind() == Change.Kind.ADD) == PER_NIGHT) {
                break;
            }
            Instant said = one.support().lastCounted().orElseThrow();
            Change change = change(one);
            // The new text of an entry may be about to say it.
            boolean coming = tonight.findings().mark(text, Trait.LINKED).stream()
                    .flatMap(link -> link.spans().stream())
                    .anyMatch(span -> taken.contains(span.text()));
            boolean wanted = !taken.contains(text)
                    && !coming
                    && alike.getOrDefault(text, List.of()).stream()
                            .noneMatch(other ->
                                    taken.contains(other) || tonight.findings().has(other, Trait.IN_MEMORY))
                    && clashingEntries(text).noneMatch(agenda::touches)
                    && said.isAfter(removedAt.getOrDefault(one.fact().fingerprint(), Instant.MIN));
            if (wanted && agenda.put(change, said, !waiting && !one.has(Obstacle.STAGED) && hasATurn(change))) {
                taken.add(text);
            }
        }
    }

    /** Thousands of facts may wait, and the answer changes only with what is published. */
    private boolean hasATurn(Change change) {
        return turns.computeIfAbsent(
                List.of(change.target(), change.automatic(), agenda.published().size()), first -> queueAdmits(change));
    }

    private boolean queueAdmits(Change change) {
        boolean auto = tonight.settings().text(Setting.APPLY_MODE).equals("auto");
        Predicate<Change> sameQueue = other -> other.kind() == Change.Kind.ADD && !(auto && other.automatic());
        long crowd = agenda.earlier().stream()
                .filter(proposal -> proposal.terms().target().equals(change.target())
                        && agenda.stateOf(proposal).pending()
                        && (proposal.progress() == Progress.NO_ROOM || proposal.progress() == Progress.SWITCHED_OFF))
                .count();
        return crowd < WAITING_FOR_ROOM && ((auto && change.automatic()) || agenda.unanswered(sameQueue) < UNANSWERED);
    }

    private Stream<TextId> clashingEntries(TextId fact) {
        return tonight.findings().clashesOf(fact).stream()
                .map(Clashing::other)
                .filter(other -> entries.withText(other).isPresent());
    }

    private Change change(Assessment one) {
        Fact fact = one.fact();
        People people = tonight.input().people();
        List<Telling> tellings = audiences.of(fact);
        // USER.md is about the owner.
        boolean profile = tonight.findings().has(fact.text(), Trait.ABOUT_A_PERSON)
                && one.support().counted().stream().allMatch(heard -> people.takenForOwner(heard.voice()));
        Support owners = new Support(one.support().counted().stream()
                .filter(heard -> people.isOwner(heard.voice()))
                .toList());
        Voice asker = tonight.input().held().importance(fact.text()).askedBy();
        boolean automatic = (owners.days() >= 2 || (asker != null && people.isOwner(asker)))
                && needsNoYes(tonight, one)
                && audiences.heardByAll(tellings)
                && clashingEntries(fact.text()).findAny().isEmpty();
        return new Change(
                0,
                Change.Kind.ADD,
                Change.Cause.PROMOTED,
                keyOf(fact),
                fact.reference(),
                profile ? "user" : "memory",
                null,
                List.of(Span.whole(fact.text())),
                Support.evidence(one.support().counted()),
                one.support().days(),
                Telling.voicesOf(tellings),
                false,
                automatic);
    }

    /**
     * Whether the owner's own words bear a text out, and it is harmless. Where the reader took its wording from somebody else, the owner
     * must have said all of it, since agreeing with one part is no yes to the rest.
     */
    static boolean needsNoYes(Tonight tonight, Assessment one) {
        People people = tonight.input().people();
        List<Support.Heard> heard =
                one.support().heard().stream().filter(Support.Heard::supports).toList();
        boolean anothers = one.fact().own()
                && !heard.isEmpty()
                && !people.isOwner(heard.get(0).voice());
        Closeness needed = anothers ? Closeness.STATES : Closeness.BEARS_OUT;
        return heard.stream()
                        .anyMatch(said -> people.isOwner(said.voice())
                                && said.evidence().closeness().compareTo(needed) >= 0)
                && !tonight.findings().has(one.fact().text(), Trait.SENSITIVE)
                && !tonight.findings().has(one.fact().text(), Trait.LINK_OR_COMMAND);
    }
}
