package dreamlog.projections.plan;

import static java.util.Objects.requireNonNull;

import dreamlog.events.Change;
import dreamlog.events.TextId;
import dreamlog.projections.beliefs.Cooldowns;
import dreamlog.projections.ledger.NightInput;
import dreamlog.projections.proposals.Proposal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tonight's proposals for memory: it numbers them, keeps to earlier answers, and withdraws those that have lost their ground. */
public final class Agenda {
    /** A question that has waited this long no longer holds up new ones. */
    private static final Duration FRESH = Duration.ofDays(7);

    /** What was opened this long before the night is listed as the night's own. */
    private static final Duration TONIGHT = Duration.ofHours(1);

    private final NightInput input;
    private final List<Proposal> earlier;
    private final Map<String, Proposal> latestByKey = new HashMap<>();
    private final Set<String> grounded = new HashSet<>();
    private final List<Change> standing = new ArrayList<>();
    private final List<Change> published = new ArrayList<>();
    private int number;

    Agenda(NightInput input, int highestNumber) {
        this.input = input;
        number = highestNumber;
        earlier = input.proposals().changes();
        earlier.forEach(proposal -> latestByKey.put(proposal.terms().key(), proposal));
    }

    Proposal.State stateOf(Proposal proposal) {
        return proposal.state(id -> Optional.empty(), input.now());
    }

    List<Proposal> earlier() {
        return earlier;
    }

    /** Whether a proposal of this key waits for an answer, for room or for Hermes. */
    boolean waiting(String key) {
        Proposal last = latestByKey.get(key);
        return last != null && (stateOf(last).pending() || last.unsettled());
    }

    /**
     * Puts a change on the agenda, unless people have settled it or it would be one too many.
     *
     * @param evidenceAt the newest evidence for it, which alone reopens what was undone
     * @param mayBeNew false if only a proposal that already waits may stand
     * @return whether it stands
     */
    boolean put(Change change, Instant evidenceAt, boolean mayBeNew) {
        Proposal last = latestByKey.get(change.key());
        if (grounded.contains(change.key()) || standing.stream().anyMatch(other -> overlap(change, other))) {
            return false;
        }
        if (earlier.stream()
                .anyMatch(other -> other.corrects(change) && stateOf(other).pending())) {
            return false;
        }
        if (last != null && waiting(change.key())) {
            Change before = last.terms();
            // What a person is being asked must not change under them; only who may see it, and whether it needs
            // asking.
            boolean sameWords = before.content().equals(change.content());
            if (!sameWords && stateOf(last).status() == Proposal.Status.OPEN) {
                return mayBeNew && publish(change.numbered(++number));
            }
            if (sameWords
                    && (before.automatic() != change.automatic()
                            || !before.voices().equals(change.voices())
                            || before.confidential() != change.confidential())) {
                return publish(change.numbered(last.number()));
            }
            grounded.add(change.key());
            return standing.add(before);
        }
        return mayBeNew && (last == null || reopens(last, evidenceAt)) && publish(change.numbered(++number));
    }

    /** A rewrite comes from a request made before the night. It stands while its entries do, unless one of them turns out to be wrong. */
    void keepRewrites(MemoryEntries entries) {
        for (Proposal proposal : earlier) {
            Change change = proposal.terms();
            if (change.kind() == Change.Kind.REWRITE
                    && stateOf(proposal).pending()
                    && !proposal.written()
                    && requireNonNull(change.place()).parts().stream().allMatch(part -> entries.holds(part.digest()))
                    && standing.stream().noneMatch(other -> overlap(change, other))) {
                standing.add(change);
                if (proposal.createdAt().plus(TONIGHT).isAfter(input.now())) {
                    published.add(change);
                }
            }
        }
    }

    private boolean reopens(Proposal last, Instant evidenceAt) {
        return switch (stateOf(last).status()) {
            case DECLINED, REFUSED -> false;
            case CHANGED_SINCE -> !last.written();
            case UNDONE -> last.unasked() || evidenceAt.isAfter(last.saidAt());
            case STALE ->
                !last.state(id -> Optional.empty(), input.now()).why().equals("unanswered")
                        || evidenceAt.isAfter(last.saidAt());
            default -> evidenceAt.isAfter(last.saidAt());
        };
    }

    private boolean publish(Change change) {
        grounded.add(change.key());
        standing.add(change);
        return published.add(change);
    }

    /** One claim gets one proposal at a time. */
    private static boolean overlap(Change one, Change other) {
        return one.place() != null && other.place() != null && one.place().overlaps(other.place());
    }

    /** How many proposals tonight has added. */
    long added(Predicate<Change> which) {
        return published.stream()
                .filter(change -> input.proposals().withNumber(change.number()).isEmpty() && which.test(change))
                .count();
    }

    /** How many were made in the last days or tonight, and still wait for an answer. */
    long unanswered(Predicate<Change> which) {
        return added(which)
                + earlier.stream()
                        .filter(proposal -> stateOf(proposal).status() == Proposal.Status.OPEN
                                && Cooldowns.within(input.held(), proposal.createdAt(), FRESH)
                                && which.test(proposal.terms()))
                        .count();
    }

    /** Those that wait from earlier nights and are still wanted, and the new ones. */
    List<Change> standing() {
        return standing;
    }

    List<Change> published() {
        return published;
    }

    /** A denial of one claim stands when we rewrite another claim of its entry, unless tonight asks about it afresh. */
    boolean outlivesOurEdit(Change change) {
        Change.Place place = change.place();
        return change.cause() == Change.Cause.CONTRADICTED
                && place != null
                && earlier.stream()
                        .filter(Proposal::written)
                        .flatMap(proposal -> Stream.ofNullable(proposal.terms().place()))
                        .anyMatch(edited -> edited.digest().equals(place.digest())
                                && !edited.claim().overlaps(place.claim()))
                && standing.stream()
                        .noneMatch(other -> other.cause() == change.cause()
                                && other.evidence().stream()
                                        .anyMatch(quote -> change.evidence().stream()
                                                .anyMatch(own -> own.message() == quote.message())));
    }

    /** A person's yes to a removal stands even when the night would no longer ask. */
    List<Integer> withdrawn(Predicate<Change> keeps) {
        Set<Integer> kept = standing.stream().map(Change::number).collect(Collectors.toSet());
        return earlier.stream()
                .filter(proposal -> stateOf(proposal).pending()
                        && !proposal.unsettled()
                        && !proposal.written()
                        && !kept.contains(proposal.number()))
                .filter(proposal -> !proposal.terms().cause().requested() && !keeps.test(proposal.terms()))
                .filter(proposal -> proposal.said() == Proposal.Status.OPEN
                        || proposal.unasked()
                        || proposal.terms().kind() == Change.Kind.ADD)
                .map(Proposal::number)
                .toList();
    }

    /** Whether a change to this entry stands. */
    boolean touches(TextId entry) {
        return standing.stream()
                .anyMatch(change -> change.place() != null
                        && change.place().parts().stream()
                                .anyMatch(part -> part.claim().text().equals(entry)));
    }
}
