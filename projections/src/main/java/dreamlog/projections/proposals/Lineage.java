package dreamlog.projections.proposals;

import static java.util.Objects.requireNonNull;

import dreamlog.events.Change;
import dreamlog.events.FileEvent.Entry;
import dreamlog.events.MemoryEvent.Progress;
import dreamlog.events.MemoryEvent.WriteIntended;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which of our writes made each entry what it is. An entry is known by its digest, so an edit by anybody else ends its line. */
public final class Lineage {
    /** Some entries became one, or none. */
    public record Step(
            Proposal proposal, List<Entry> from, @Nullable Entry to) {
        boolean takes(String digest) {
            return from.stream().anyMatch(entry -> entry.digest().equals(digest));
        }

        boolean leaves(String digest) {
            return to != null && to.digest().equals(digest);
        }
    }

    private final List<Step> steps;

    public Lineage(Proposals proposals) {
        steps = proposals.changes().stream()
                .filter(proposal -> proposal.write() != null)
                .sorted(Comparator.comparing(
                        proposal -> requireNonNull(proposal.write()).at()))
                .flatMap(proposal -> stepOf(proposal).stream())
                .toList();
    }

    /** An undo that leaves what was there is no step. One that leaves other changes in place makes a new version. */
    private static Optional<Step> stepOf(Proposal proposal) {
        WriteIntended write = requireNonNull(proposal.write());
        Change.Place place = proposal.terms().place();
        if (proposal.written()) {
            WriteIntended forward = write.reverse() ? write.mirrored() : write;
            return Optional.of(new Step(proposal, forward.taken(), forward.after()));
        }
        boolean anew = proposal.progress() == Progress.WRITTEN
                && place != null
                && write.after() != null
                && !write.after().digest().equals(place.digest());
        return anew
                ? Optional.of(
                        new Step(proposal, Stream.ofNullable(write.before()).toList(), write.after()))
                : Optional.empty();
    }

    /** The steps that led to an entry, the latest first. */
    public List<Step> behind(String digest) {
        List<Step> found = new ArrayList<>();
        Set<String> sought = new HashSet<>(Set.of(digest));
        for (int i = steps.size() - 1; i >= 0; i--) {
            Step step = steps.get(i);
            if (sought.removeIf(step::leaves)) {
                found.add(step);
                step.from().forEach(entry -> sought.add(entry.digest()));
            }
        }
        return found;
    }

    /** The additions that an entry holds, alone or grouped. */
    public List<Change> additionsIn(String digest) {
        return behind(digest).stream()
                .map(step -> step.proposal().terms())
                .filter(change -> change.kind() == Change.Kind.ADD)
                .toList();
    }

    /** Whether all of it began as additions of ours, and no person has worded it since. */
    public boolean ours(String digest) {
        Set<String> unexplained = new HashSet<>(Set.of(digest));
        for (Step step : behind(digest)) {
            if (step.proposal().wording() != null || step.proposal().terms().cause() == Change.Cause.CORRECTED) {
                return false;
            }
            unexplained.removeIf(step::leaves);
            step.from().forEach(entry -> unexplained.add(entry.digest()));
        }
        return unexplained.isEmpty();
    }

    /** What has been done since to the entry that a proposal left, in order. */
    public List<Step> after(Proposal proposal) {
        List<Step> found = new ArrayList<>();
        Entry entry = null;
        for (Step step : steps) {
            if (step.proposal().number() == proposal.number()) {
                entry = step.to();
            } else if (entry != null && step.takes(entry.digest())) {
                found.add(step);
                entry = step.to();
            }
        }
        return found;
    }
}
