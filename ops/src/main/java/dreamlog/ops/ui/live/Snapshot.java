package dreamlog.ops.ui.live;

import dreamlog.events.Failure;
import dreamlog.events.FileEvent.MemoryFile;
import dreamlog.projections.ledger.Fact;
import dreamlog.projections.ledger.Night;
import dreamlog.projections.ledger.Proposal;
import dreamlog.projections.ledger.Standing;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The log at one position. It is never changed, so any thread may read it.
 *
 * @param epoch rises whenever text that was shown may have to go: on an erasure, and when the log is replaced or damaged
 * @param revision the last event that is not about a message
 * @param facts by our id, oldest first
 * @param lastNights for each fact that was ended or merged, the last night before that
 * @param sightings of every entry that memory ever held, by its digest
 * @param trouble why the log cannot be read
 */
public record Snapshot(
        int epoch,
        long records,
        long revision,
        List<NightTally> nights,
        Map<Long, Fact> facts,
        Map<Long, Integer> lastNights,
        Standing standing,
        List<MemoryFile> memory,
        Map<String, Sighting> sightings,
        Optional<String> trouble) {
    /** When an entry was first seen, and whether that was our first look at the files. */
    public record Sighting(Instant at, boolean firstLook) {}

    public Optional<Night> lastNight() {
        return nights.isEmpty()
                ? Optional.empty()
                : Optional.of(nights.get(nights.size() - 1).night());
    }

    public Night night(int number) {
        return tally(number).night();
    }

    public NightTally tally(int number) {
        return nights.stream()
                .filter(tally -> tally.night().number() == number)
                .findAny()
                .orElseThrow(
                        () -> new Failure("There is no night " + number + ". Choose one from the list of nights."));
    }

    /** The newest fact with the id that people see, which is the one that a command would act on. */
    public Optional<Fact> factWithRef(String ref) {
        return facts.values().stream().filter(fact -> fact.ref().equals(ref)).reduce((older, newer) -> newer);
    }

    public Proposal.State stateOf(Proposal proposal, Instant now) {
        return proposal.state(id -> Optional.ofNullable(facts.get(id)), now);
    }

    public boolean rejected(Fact fact) {
        return standing.rejections().containsKey(fact.fingerprint());
    }
}
