package dreamlog.projections.ledger;

import dreamlog.events.Decisions;
import dreamlog.events.Decisions.MergeQuestion;
import dreamlog.events.Decisions.Shown;
import dreamlog.events.Event;
import dreamlog.events.FactEvent.FactVersionRecorded;
import dreamlog.events.LogEvent.LogRepaired;
import dreamlog.events.LogEvent.Purged;
import dreamlog.events.NightEvent.NightClosed;
import dreamlog.events.NightEvent.NightOpened;
import dreamlog.events.PersonEvent.FactRejected;
import dreamlog.events.PersonEvent.ProposalAnswered;
import dreamlog.events.PersonEvent.RejectionLifted;
import dreamlog.events.SessionEvent.ReportAcknowledged;
import dreamlog.events.TakeoverEvent;
import dreamlog.events.TakeoverEvent.OldProposal;
import dreamlog.events.TakeoverEvent.StateImported;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * What earlier nights and people's answers mean for the next night: what rests, what was rejected, what was proposed.
 *
 * <p>Showing an item is provisional. It starts to rest only when the agent acknowledges the report, so a failed turn
 * loses nothing.
 */
@Stored
public final class Standing {
    private static final Duration ACKNOWLEDGED_WITHIN = Duration.ofDays(7);

    /** Twice the longest cooldown that anyone would set. */
    private static final Duration MARKS_KEPT = Duration.ofDays(2 * 366);

    private final Map<String, Instant> marks = new HashMap<>();
    private final NavigableMap<Integer, Unacknowledged> unacknowledged = new TreeMap<>();
    private final NavigableMap<Integer, Proposal> proposals = new TreeMap<>();
    private final Map<String, FactRejected> rejections = new LinkedHashMap<>();
    private Instant nightAt = Instant.EPOCH;
    private int highestProposal;
    private final SortedSet<TakeoverEvent.Part> imported = new TreeSet<>();
    private boolean proposed;

    /** A report that had work for the agent, and has had no answer. */
    public record Unacknowledged(int night, Instant at, List<Shown> shown, List<Integer> proposals) {}

    public void apply(Event event) {
        if (event instanceof NightOpened opened) {
            nightAt = opened.at();
            highestProposal = Math.max(highestProposal, opened.highestProposal());
        } else if (event instanceof LogRepaired repaired) {
            highestProposal = Math.max(highestProposal, repaired.highestProposal());
        } else if (event instanceof NightClosed closed) {
            close(closed.night(), closed.decisions());
        } else if (event instanceof ReportAcknowledged acknowledged) {
            acknowledge(acknowledged);
        } else if (event instanceof ProposalAnswered answered) {
            proposals.computeIfPresent(
                    answered.proposal(), (number, old) -> old.answered(answered.answer(), answered.at()));
        } else if (event instanceof FactVersionRecorded version) {
            proposals.replaceAll((number, old) -> old.following(version));
        } else if (event instanceof FactRejected rejected) {
            rejections.remove(rejected.fingerprint());
            rejections.put(rejected.fingerprint(), rejected);
        } else if (event instanceof StateImported state) {
            takeOver(state);
        } else if (event instanceof RejectionLifted lifted) {
            rejections.remove(lifted.fingerprint());
        } else if (event instanceof Purged purged) {
            Set<String> barred = new HashSet<>(purged.barred());
            rejections.keySet().removeIf(barred::contains);
            marks.keySet().removeIf(mark -> barred.contains(mark.substring(mark.indexOf(' ') + 1)));
            proposals
                    .values()
                    .removeIf(proposal -> purged.facts()
                                    .contains(proposal.question().keep().fact().id())
                            || purged.facts()
                                    .contains(proposal.question().copy().fact().id()));
        }
    }

    private void takeOver(StateImported state) {
        imported.add(state.part());
        highestProposal = Math.max(highestProposal, state.highestProposal());
        state.resting().forEach(resting -> mark(resting.shown(), resting.since()));
        for (OldProposal old : state.proposals()) {
            Proposal open = new Proposal(
                    old.question(),
                    old.createdAt(),
                    old.publishedAt(),
                    old.askedAt(),
                    Proposal.Status.OPEN,
                    old.createdAt());
            proposals.putIfAbsent(open.number(), open.answered(old.answer(), old.answeredAt()));
        }
    }

    private void close(int night, Decisions decisions) {
        List<Shown> provisional = new ArrayList<>();
        for (Shown shown : decisions.shown()) {
            switch (shown.bucket()) {
                case Buckets.LIFTED -> marks.remove(shown.key());
                case Buckets.REWRITTEN_ENTRIES -> mark(shown, nightAt);
                default -> provisional.add(shown);
            }
        }
        for (MergeQuestion question : decisions.questions()) {
            proposed = true;
            highestProposal = Math.max(highestProposal, question.number());
            proposals.compute(
                    question.number(),
                    (number, old) -> old == null
                            ? new Proposal(question, nightAt, nightAt, null, Proposal.Status.OPEN, nightAt)
                            : old.publishedAgain(question, nightAt));
        }
        unacknowledged.values().removeIf(report -> report.at().isBefore(nightAt.minus(ACKNOWLEDGED_WITHIN)));
        if (decisions.wakes()) {
            List<Integer> numbers =
                    decisions.questions().stream().map(MergeQuestion::number).toList();
            unacknowledged.put(night, new Unacknowledged(night, nightAt, provisional, numbers));
        }
        if (night % 30 == 0) {
            Instant oldest = nightAt.minus(MARKS_KEPT);
            marks.entrySet()
                    .removeIf(mark -> mark.getValue().isBefore(oldest)
                            && !Buckets.UNTIL_LIFTED.contains(
                                    mark.getKey().substring(0, mark.getKey().indexOf(' '))));
        }
    }

    private void acknowledge(ReportAcknowledged acknowledged) {
        Unacknowledged report = unacknowledged.remove(acknowledged.night());
        if (report != null) {
            report.shown().forEach(shown -> mark(shown, report.at()));
            acknowledged
                    .proposals()
                    .forEach(number -> proposals.computeIfPresent(number, (key, old) -> old.asked(report.at())));
        }
    }

    private void mark(Shown shown, Instant at) {
        marks.merge(shown.bucket() + " " + shown.key(), at, (old, given) -> old.isAfter(given) ? old : given);
    }

    public Standing copy() {
        Standing copy = new Standing();
        copy.marks.putAll(marks);
        copy.unacknowledged.putAll(unacknowledged);
        copy.proposals.putAll(proposals);
        copy.rejections.putAll(rejections);
        copy.nightAt = nightAt;
        copy.highestProposal = highestProposal;
        copy.imported.addAll(imported);
        copy.proposed = proposed;
        return copy;
    }

    /** Whether this part of hermes-dreaming's state is in the log. */
    public boolean imported(TakeoverEvent.Part part) {
        return imported.contains(part);
    }

    /** Until this holds, the file of proposals can only be hermes-dreaming's, and must not be replaced. */
    public boolean ownsProposalsFile() {
        return proposed || imported(TakeoverEvent.Part.PROPOSALS);
    }

    public Optional<Instant> shownAt(String bucket, String key) {
        return Optional.ofNullable(marks.get(bucket + " " + key));
    }

    public List<Unacknowledged> unacknowledged() {
        return List.copyOf(unacknowledged.values());
    }

    /** The highest D-number given out, even if its proposal has been forgotten. */
    public int highestProposal() {
        return highestProposal;
    }

    public List<Proposal> proposals() {
        return List.copyOf(proposals.values());
    }

    public Optional<Proposal> proposal(int number) {
        return Optional.ofNullable(proposals.get(number));
    }

    /** By fingerprint, oldest first. */
    public Map<String, FactRejected> rejections() {
        return Collections.unmodifiableMap(rejections);
    }
}
