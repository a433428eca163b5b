package dreamlog.projections.ledger;

import dreamlog.events.Change;
import dreamlog.events.Decisions;
import dreamlog.events.Decisions.MergeQuestion;
import dreamlog.events.Decisions.Shown;
import dreamlog.events.Event;
import dreamlog.events.FactEvent.FactVersionRecorded;
import dreamlog.events.LogEvent.LogRepaired;
import dreamlog.events.LogEvent.Purged;
import dreamlog.events.MemoryEvent.BridgeChecked;
import dreamlog.events.MemoryEvent.ProposalOpened;
import dreamlog.events.MemoryEvent.WriteIntended;
import dreamlog.events.MemoryEvent.WriteSettled;
import dreamlog.events.NightEvent.NightClosed;
import dreamlog.events.NightEvent.NightOpened;
import dreamlog.events.PersonEvent.Answer;
import dreamlog.events.PersonEvent.EvidenceWithdrawn;
import dreamlog.events.PersonEvent.FactCorrected;
import dreamlog.events.PersonEvent.FactRejected;
import dreamlog.events.PersonEvent.ProposalAnswered;
import dreamlog.events.PersonEvent.RejectionLifted;
import dreamlog.events.Plan;
import dreamlog.events.ReaderEvent.BatchSent;
import dreamlog.events.ReaderEvent.FactsTold;
import dreamlog.events.SessionEvent.ReportAcknowledged;
import dreamlog.events.TakeoverEvent;
import dreamlog.events.TakeoverEvent.OldProposal;
import dreamlog.events.TakeoverEvent.StateImported;
import dreamlog.events.Voice;
import dreamlog.events.Voice.Told;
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
import org.jspecify.annotations.Nullable;

/**
 * What earlier nights and people's answers mean for the next night: what rests, what was rejected, what was proposed.
 *
 * <p>Showing an item is provisional. It starts to rest only when the agent acknowledges the report, so a failed turn
 * loses nothing.
 */
@Stored
public final class Standing {
    /** A time further ahead than this comes from a wrong clock. */
    public static final Duration CLOCK_PLAY = Duration.ofDays(1);

    private static final Duration ACKNOWLEDGED_WITHIN = Duration.ofDays(7);

    /** Twice the longest cooldown that anyone would set. */
    private static final Duration MARKS_KEPT = Duration.ofDays(2 * 366);

    private final Map<String, Instant> marks = new HashMap<>();
    private final NavigableMap<Integer, Unacknowledged> unacknowledged = new TreeMap<>();
    private final NavigableMap<Integer, Proposal> proposals = new TreeMap<>();
    private final Map<String, FactRejected> rejections = new LinkedHashMap<>();
    private final Voices voices = new Voices();
    private final Objections objections = new Objections();
    private @Nullable String bridgeTrouble;
    private Instant nightAt = Instant.EPOCH;
    private Instant readAt = Instant.EPOCH;
    private int highestProposal;
    private final SortedSet<TakeoverEvent.Part> imported = new TreeSet<>();
    private boolean proposed;

    /** A report that had work for the agent, and has had no answer. */
    public record Unacknowledged(int night, Instant at, List<Shown> shown, List<Integer> proposals) {}

    public void apply(Event event) {
        objections.apply(event);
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
            proposals.computeIfPresent(answered.proposal(), (number, old) -> old.answered(answered));
        } else if (event instanceof ProposalOpened opened) {
            propose(opened.change(), opened.at());
        } else if (event instanceof WriteIntended intended) {
            proposals.computeIfPresent(intended.proposal(), (number, old) -> old.intending(intended));
        } else if (event instanceof WriteSettled settled) {
            proposals.computeIfPresent(settled.proposal(), (number, old) -> old.settled(settled));
        } else if (event instanceof BridgeChecked checked) {
            bridgeTrouble = checked.trouble();
        } else if (event instanceof FactsTold learned) {
            learned.told().forEach(told -> voices.add(told, readAt));
        } else if (event instanceof BatchSent sent) {
            readAt = sent.at();
        } else if (event instanceof EvidenceWithdrawn taken) {
            voices.withdraw(taken.fingerprint(), taken.voices());
        } else if (event instanceof FactCorrected corrected) {
            corrected.voices().forEach(voice -> voices.add(new Told(corrected.instead(), voice, null), corrected.at()));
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
            voices.drop(barred);
            proposals
                    .values()
                    .removeIf(proposal ->
                            proposal.facts().anyMatch(purged.facts()::contains) && !followsAForget(proposal));
        }
    }

    private static boolean followsAForget(Proposal proposal) {
        return proposal.change() != null && proposal.change().cause() == Change.Cause.FORGOTTEN;
    }

    private void propose(Change change, Instant at) {
        highestProposal = Math.max(highestProposal, change.number());
        proposals.compute(
                change.number(),
                (number, old) -> old == null ? Proposal.of(change, at) : old.publishedAgain(change, at));
    }

    private void takeOver(StateImported state) {
        imported.add(state.part());
        highestProposal = Math.max(highestProposal, state.highestProposal());
        state.resting().forEach(resting -> mark(resting.shown(), resting.since()));
        for (OldProposal old : state.proposals()) {
            Proposal open = Proposal.of(old.question(), old.createdAt())
                    .publishedAgain(old.question(), old.publishedAt())
                    .asked(old.askedAt());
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
                    (number, old) ->
                            old == null ? Proposal.of(question, nightAt) : old.publishedAgain(question, nightAt));
        }
        Plan plan = decisions.planned();
        plan.told().forEach(told -> voices.add(told, nightAt));
        plan.changes().forEach(change -> propose(change, nightAt));
        // A write or an answer that came while the night was deciding goes first.
        plan.withdrawn()
                .forEach(number -> proposals.computeIfPresent(
                        number,
                        (key, old) ->
                                old.written() || old.unsettled() || old.saidAt().isAfter(nightAt)
                                        ? old
                                        : old.answered(Answer.STALE, nightAt)));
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
        marks.merge(
                shown.bucket() + " " + shown.key(),
                at,
                (old, given) ->
                        old.isAfter(given) && (nightAt.equals(Instant.EPOCH) || !old.isAfter(nightAt.plus(CLOCK_PLAY)))
                                ? old
                                : given);
    }

    public Standing copy() {
        Standing copy = new Standing();
        copy.marks.putAll(marks);
        copy.unacknowledged.putAll(unacknowledged);
        copy.proposals.putAll(proposals);
        copy.rejections.putAll(rejections);
        copy.voices.addAll(voices);
        copy.objections.addAll(objections);
        copy.bridgeTrouble = bridgeTrouble;
        copy.nightAt = nightAt;
        copy.readAt = readAt;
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

    public Optional<Instant> lastShownAt() {
        return marks.values().stream().max(Instant::compareTo);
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

    /** Who is known to have told this very text. */
    public List<Telling> tellingsOf(String fingerprint) {
        return voices.of(fingerprint);
    }

    /** Whose the fact is: never nobody's. */
    public List<Telling> tellingsOf(Fact fact) {
        return voices.of(fact);
    }

    public List<Voice> voicesOf(Fact fact) {
        return Telling.voicesOf(voices.of(fact));
    }

    public Objections objections() {
        return objections;
    }

    public Optional<String> bridgeTrouble() {
        return Optional.ofNullable(bridgeTrouble);
    }

    /** The latest proposal of this change. */
    public Optional<Proposal> withKey(String key) {
        return proposals.descendingMap().values().stream()
                .filter(proposal ->
                        proposal.change() != null && proposal.change().key().equals(key))
                .findFirst();
    }

    public Optional<Proposal> proposal(int number) {
        return Optional.ofNullable(proposals.get(number));
    }

    /** By fingerprint, oldest first. */
    public Map<String, FactRejected> rejections() {
        return Collections.unmodifiableMap(rejections);
    }
}
