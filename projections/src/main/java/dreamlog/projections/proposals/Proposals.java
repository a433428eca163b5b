package dreamlog.projections.proposals;

import dreamlog.events.Change;
import dreamlog.events.Decisions;
import dreamlog.events.Event;
import dreamlog.events.FactEvent.FactVersionRecorded;
import dreamlog.events.LogEvent.LogRepaired;
import dreamlog.events.LogEvent.Purged;
import dreamlog.events.Matter;
import dreamlog.events.MemoryEvent.ProposalOpened;
import dreamlog.events.MemoryEvent.WriteIntended;
import dreamlog.events.MemoryEvent.WriteSettled;
import dreamlog.events.NightEvent.NightClosed;
import dreamlog.events.NightEvent.NightOpened;
import dreamlog.events.PersonEvent.Answer;
import dreamlog.events.PersonEvent.ProposalAnswered;
import dreamlog.events.TakeoverEvent;
import dreamlog.events.TakeoverEvent.OldProposal;
import dreamlog.events.TakeoverEvent.StateImported;
import dreamlog.projections.fold.Stored;
import java.time.Instant;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** Every proposal, by its number. This is the fold of their events, and {@link Proposal} opens with the lifecycle. */
@Stored
public final class Proposals {
    private final NavigableMap<Integer, Proposal> proposals = new TreeMap<>();
    private int highestProposal;
    private boolean ownsFile;

    public void evolve(Event event, Instant nightAt) {
        if (event instanceof NightOpened opened) {
            highestProposal = Math.max(highestProposal, opened.highestProposal());
        } else if (event instanceof LogRepaired repaired) {
            highestProposal = Math.max(highestProposal, repaired.highestProposal());
        } else if (event instanceof NightClosed closed) {
            close(closed.decisions(), nightAt);
        } else if (event instanceof ProposalAnswered answered) {
            change(answered.proposal(), old -> old.answered(answered));
        } else if (event instanceof ProposalOpened opened) {
            propose(opened.change(), opened.at());
        } else if (event instanceof WriteIntended intended) {
            change(intended.proposal(), old -> old.intending(intended));
        } else if (event instanceof WriteSettled settled) {
            change(settled.proposal(), old -> old.settled(settled));
        } else if (event instanceof FactVersionRecorded version) {
            proposals.replaceAll((number, old) -> old.following(version));
        } else if (event instanceof StateImported state) {
            takeOver(state);
        } else if (event instanceof Purged purged) {
            proposals
                    .values()
                    .removeIf(proposal ->
                            proposal.facts().anyMatch(purged.facts()::contains) && !followsAForget(proposal));
        }
    }

    private void change(int number, UnaryOperator<Proposal> change) {
        proposals.computeIfPresent(number, (key, old) -> change.apply(old));
    }

    private static boolean followsAForget(Proposal proposal) {
        return proposal.change() != null && proposal.change().cause() == Change.Cause.FORGOTTEN;
    }

    private void propose(Matter matter, Instant at) {
        highestProposal = Math.max(highestProposal, matter.number());
        proposals.compute(
                matter.number(),
                (number, old) -> old == null ? Proposal.of(matter, at) : old.publishedAgain(matter, at));
    }

    private void takeOver(StateImported state) {
        ownsFile |= state.part() == TakeoverEvent.Part.PROPOSALS;
        highestProposal = Math.max(highestProposal, state.highestProposal());
        for (OldProposal old : state.proposals()) {
            Proposal open = Proposal.of(old.question(), old.createdAt())
                    .publishedAgain(old.question(), old.publishedAt())
                    .asked(old.askedAt());
            proposals.putIfAbsent(open.number(), open.answered(old.answer(), old.answeredAt()));
        }
    }

    private void close(Decisions decisions, Instant nightAt) {
        ownsFile |= !decisions.questions().isEmpty();
        decisions.questions().forEach(question -> propose(question, nightAt));
        decisions.planned().changes().forEach(change -> propose(change, nightAt));
        // A write or an answer that came while the night was deciding goes first.
        decisions
                .planned()
                .withdrawn()
                .forEach(number -> change(
                        number,
                        old -> old.written() || old.unsettled() || old.saidAt().isAfter(nightAt)
                                ? old
                                : old.answered(Answer.STALE, nightAt)));
    }

    /** The agent's answer to a report named these. */
    public void asked(List<Integer> numbers, Instant at) {
        numbers.forEach(number -> change(number, old -> old.asked(at)));
    }

    public void addAll(Proposals other) {
        proposals.putAll(other.proposals);
        highestProposal = other.highestProposal;
        ownsFile = other.ownsFile;
    }

    /** Until this holds, the file of proposals can only be hermes-dreaming's, and must not be replaced. */
    public boolean ownsProposalsFile() {
        return ownsFile;
    }

    /** The highest D-number given out, even if its proposal has been forgotten. */
    public int highestProposal() {
        return highestProposal;
    }

    public List<Proposal> all() {
        return List.copyOf(proposals.values());
    }

    public List<Proposal> merges() {
        return proposals.values().stream()
                .filter(proposal -> proposal.merge() != null)
                .toList();
    }

    public List<Proposal> changes() {
        return proposals.values().stream()
                .filter(proposal -> proposal.change() != null)
                .toList();
    }

    /** The removals from memory that forgets have asked for, and Hermes has yet to make. */
    public List<Proposal> removalsOwed() {
        return proposals.values().stream()
                .filter(proposal -> followsAForget(proposal) && !proposal.requestOnly() && proposal.owed())
                .toList();
    }

    /** The latest proposal of this change. */
    public Optional<Proposal> withKey(String key) {
        return proposals.descendingMap().values().stream()
                .filter(proposal ->
                        proposal.change() != null && proposal.change().key().equals(key))
                .findFirst();
    }

    public Optional<Proposal> withNumber(int number) {
        return Optional.ofNullable(proposals.get(number));
    }
}
