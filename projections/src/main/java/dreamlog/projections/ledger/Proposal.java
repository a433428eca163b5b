package dreamlog.projections.ledger;

import dreamlog.events.Decisions.FactRef;
import dreamlog.events.Decisions.MergeQuestion;
import dreamlog.events.Decisions.Side;
import dreamlog.events.FactEvent.FactVersionRecorded;
import dreamlog.events.PersonEvent.Answer;
import dreamlog.events.Span;
import dreamlog.events.TextId;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A merge question. What people said of it is stored; whether the store has overtaken it is derived.
 *
 * <pre>
 * (new)     --a night asks-->     OPEN
 * OPEN      --yes-->              APPROVED
 * not DONE  --no-->               DECLINED, for ever unless undone
 * not DONE  --undo-->             OPEN
 * any       --the store merges--> DONE
 * OPEN, APPROVED --a side changes or ends, 180 days pass, or a person says so--> STALE
 * </pre>
 *
 * @param askedAt the last night whose answer named the number; null while nobody has been asked
 */
public record Proposal(
        MergeQuestion question,
        Instant createdAt,
        Instant publishedAt,
        @Nullable Instant askedAt,
        Status said,
        Instant saidAt) {
    private static final Duration PATIENCE = Duration.ofDays(180);

    public enum Status {
        OPEN,
        APPROVED,
        DECLINED,
        STALE,
        DONE
    }

    /** Where a proposal stands, since when, and for a closed one why. */
    public record State(Status status, Instant since, String why) {
        public boolean pending() {
            return status == Status.OPEN || status == Status.APPROVED;
        }
    }

    public int number() {
        return question.number();
    }

    public String name() {
        return "D-" + number();
    }

    public static String pairKey(String fingerprint, String other) {
        return fingerprint.compareTo(other) < 0 ? fingerprint + "|" + other : other + "|" + fingerprint;
    }

    public String pairKey() {
        return pairKey(
                question.keep().fact().fingerprint(), question.copy().fact().fingerprint());
    }

    public State state(Function<Long, Optional<Fact>> facts, Instant now) {
        Optional<Fact> keep = facts.apply(question.keep().fact().id());
        Optional<Fact> copy = facts.apply(question.copy().fact().id());
        Optional<Fact> merged = copy.filter(fact -> mergedInto(fact, question.keep()))
                .or(() -> keep.filter(fact -> mergedInto(fact, question.copy())));
        if (merged.isPresent()) {
            return new State(Status.DONE, merged.get().changedAt(), "merged");
        }
        if (said == Status.DECLINED || said == Status.STALE) {
            return new State(said, saidAt, said == Status.DECLINED ? "not duplicates" : "closed by a person");
        }
        if (!unchanged(keep, question.keep()) || !unchanged(copy, question.copy())) {
            Instant since = Stream.concat(keep.stream(), copy.stream())
                    .map(Fact::changedAt)
                    .max(Comparator.naturalOrder())
                    .orElse(saidAt);
            return new State(Status.STALE, since, "a side changed");
        }
        Instant deadline = saidAt.plus(PATIENCE);
        return now.isBefore(deadline) ? new State(said, saidAt, "") : new State(Status.STALE, deadline, "unanswered");
    }

    private static boolean mergedInto(Fact fact, Side side) {
        return fact.merge() != null && fact.merge().into() == side.fact().id();
    }

    private static boolean unchanged(Optional<Fact> now, Side side) {
        return now.filter(fact -> fact.status() == Fact.Status.LIVE
                        && fact.fingerprint().equals(side.fact().fingerprint())
                        && Objects.equals(fact.counters().versionId(), side.versionId()))
                .isPresent();
    }

    Proposal publishedAgain(MergeQuestion again, Instant at) {
        return new Proposal(again, createdAt, at, askedAt, said, saidAt);
    }

    /** A side whose key was lost is copied again under a new text id, and the question must point to that to be read. */
    Proposal following(FactVersionRecorded version) {
        Side keep = following(question.keep(), version);
        Side copy = following(question.copy(), version);
        if (keep.equals(question.keep()) && copy.equals(question.copy())) {
            return this;
        }
        List<Span> extraWords = question.extraWords().stream()
                .map(word -> word.text().equals(question.copy().fact().text())
                        ? new Span(copy.fact().text(), word.start(), word.end())
                        : word)
                .toList();
        return publishedAgain(
                new MergeQuestion(
                        number(),
                        question.store(),
                        keep,
                        copy,
                        question.covered(),
                        extraWords,
                        question.keywords(),
                        question.first()),
                publishedAt);
    }

    private static Side following(Side side, FactVersionRecorded version) {
        FactRef fact = side.fact();
        TextId text = version.text();
        boolean same = version.fact() == fact.id()
                && version.fingerprint().equals(fact.fingerprint())
                && Objects.equals(version.counters().versionId(), side.versionId());
        return same && text != null
                ? new Side(
                        new FactRef(fact.id(), fact.ref(), text, fact.fingerprint()), side.versionId(), side.origin())
                : side;
    }

    Proposal asked(Instant at) {
        return new Proposal(question, createdAt, publishedAt, at, said, saidAt);
    }

    public Proposal answered(Answer answer, Instant at) {
        Status now = switch (answer) {
            case YES -> Status.APPROVED;
            case NO -> Status.DECLINED;
            case UNDO -> Status.OPEN;
            case STALE -> Status.STALE;
        };
        return new Proposal(question, createdAt, publishedAt, now == Status.STALE ? null : askedAt, now, at);
    }
}
