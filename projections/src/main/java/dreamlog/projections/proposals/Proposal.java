package dreamlog.projections.proposals;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dreamlog.events.Actor;
import dreamlog.events.Change;
import dreamlog.events.Decisions.FactRef;
import dreamlog.events.Decisions.MergeQuestion;
import dreamlog.events.Decisions.Side;
import dreamlog.events.FactEvent.FactVersionRecorded;
import dreamlog.events.Matter;
import dreamlog.events.MemoryEvent.Progress;
import dreamlog.events.MemoryEvent.WriteIntended;
import dreamlog.events.MemoryEvent.WriteSettled;
import dreamlog.events.PersonEvent.Answer;
import dreamlog.events.PersonEvent.ProposalAnswered;
import dreamlog.events.Span;
import dreamlog.events.TextId;
import dreamlog.projections.facts.Fact;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A numbered question: whether to merge two facts, or to make a {@link Change}. It keeps what people said apart from how
 * far the write has come, so that an answer can arrive at any moment; its status follows from both.
 *
 * <pre>
 * (new)                   --a night or a command asks-->        OPEN
 * OPEN, DECLINED, UNDONE  --yes, or apply.mode auto-->          APPROVED
 * OPEN, APPROVED, NO_ROOM --no-->                               DECLINED, for good unless undone
 * DECLINED                --undo-->                             OPEN
 * OPEN, APPROVED, NO_ROOM --its ground is gone, or 180 days pass--> STALE
 *
 * a merge:  any           --the store merges-->                 DONE
 *           APPROVED      --undo-->                             OPEN
 * a change: APPROVED      --Hermes writes-->                    APPLIED
 *           APPROVED      --Hermes queues it-->                 STAGED, then APPLIED or DECLINED as a person decides
 *           APPROVED      --the file is full-->                 NO_ROOM, then APPLIED once there is room
 *           APPROVED      --the entry was edited-->             CHANGED_SINCE
 *           APPROVED      --Hermes's scan objects-->            REFUSED
 *           APPLIED, STAGED --undo, or no-->                    UNDONE or DECLINED, once Hermes has put it back. That may wait for room,
 *                                                              or for the undoing of a later change to the same words
 * </pre>
 *
 * @param askedAt the last night whose answer named the number; null while nobody has been asked
 * @param write the last write that was tried
 * @param wording what a person wants written instead of the proposed text
 * @param unasked whether {@code apply.mode} approved it, or it went with a backfill, rather than on a person's word
 */
public record Proposal(
        @JsonTypeInfo(use = JsonTypeInfo.Id.DEDUCTION)
        @JsonSubTypes({@JsonSubTypes.Type(Change.class), @JsonSubTypes.Type(MergeQuestion.class)})
        Matter matter,

        Instant createdAt,
        Instant publishedAt,
        @Nullable Instant askedAt,
        Status said,
        Instant saidAt,
        @Nullable TextId wording,
        boolean unasked,
        @Nullable WriteIntended write,
        Progress progress) {

    /** Opens the key of a request that no command made: we raised it, from what people said or did. */
    public static final String RAISED = "raised ";

    private static final Duration PATIENCE = Duration.ofDays(180);

    /** A request to fix or forget is confirmed in the conversation that made it, or not at all. */
    private static final Duration CONVERSATION = Duration.ofDays(1);

    public enum Status {
        OPEN,
        APPROVED,
        DECLINED,
        STALE,
        DONE,
        APPLIED,
        STAGED,
        UNDONE,
        CHANGED_SINCE,
        NO_ROOM,
        REFUSED;

        public String code() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Where a proposal stands, since when, and for a closed one why. */
    public record State(Status status, Instant since, String why) {
        public boolean pending() {
            return status == Status.OPEN || status == Status.APPROVED || status == Status.NO_ROOM;
        }
    }

    static Proposal of(Matter matter, Instant at) {
        return new Proposal(matter, at, at, null, Status.OPEN, at, null, false, null, Progress.NONE);
    }

    public int number() {
        return matter.number();
    }

    public @Nullable Change change() {
        return matter instanceof Change change ? change : null;
    }

    public @Nullable MergeQuestion merge() {
        return matter instanceof MergeQuestion merge ? merge : null;
    }

    public String name() {
        return "D-" + number();
    }

    /** Whether it is about what we know, rather than a change to memory. */
    public boolean requestOnly() {
        return matter instanceof Change change && !change.kind().writesMemory();
    }

    /** Whether it is a request that a person has just made, which no note asks about. */
    public boolean inConversation() {
        return requestOnly() && !terms().key().startsWith(RAISED);
    }

    /** Only for a change. */
    public Change terms() {
        return (Change) matter;
    }

    /** Only for a merge. */
    public MergeQuestion question() {
        return (MergeQuestion) matter;
    }

    /** The ids of the facts that it is about. */
    public Stream<Long> facts() {
        return matter instanceof Change change
                ? Stream.ofNullable(change.fact()).map(FactRef::id)
                : Stream.of(
                        question().keep().fact().id(), question().copy().fact().id());
    }

    public static String pairKey(String fingerprint, String other) {
        return fingerprint.compareTo(other) < 0 ? fingerprint + "|" + other : other + "|" + fingerprint;
    }

    public String pairKey() {
        return pairKey(
                question().keep().fact().fingerprint(), question().copy().fact().fingerprint());
    }

    /** Whether memory holds the change, as far as we have seen. */
    public boolean written() {
        return (write != null && write.reverse()) != (progress == Progress.WRITTEN);
    }

    /** Whether only the file and Hermes's queue can tell what became of the last write. */
    public boolean unsettled() {
        return progress == Progress.UNDER_WAY || progress == Progress.STAGED;
    }

    /** Whether memory is yet to be brought in step with what was said. */
    public boolean owed() {
        return matter instanceof Change
                && (said == Status.APPROVED) != written()
                && progress != Progress.CHANGED_SINCE
                && progress != Progress.REFUSED;
    }

    /** Whether it is a person's own wording for the words of memory that another change is about. */
    public boolean corrects(Change other) {
        return matter instanceof Change change
                && change.cause() == Change.Cause.CORRECTED
                && change.kind().writesMemory()
                && said == Status.APPROVED
                && progress != Progress.REFUSED
                && change.place() != null
                && other.place() != null
                && change.place().claim().overlaps(other.place().claim());
    }

    /** Whether an answer would change anything. A change that has lost its ground cannot be approved. */
    public boolean takes(Answer answer, Function<Long, Optional<Fact>> facts, Instant now) {
        Status status = state(facts, now).status();
        if (!(matter instanceof Change change)) {
            return status != Status.DONE
                    && switch (answer) {
                        case YES ->
                            status != Status.APPROVED
                                    && answered(Answer.UNDO, now)
                                            .state(facts, now)
                                            .pending();
                        case NO -> status != Status.DECLINED;
                        case UNDO -> status != Status.OPEN;
                        case STALE -> state(facts, now).pending();
                    };
        }
        // A forget is final, and the fix of an entry is undone through the proposal that rewrote it.
        if (status == Status.STALE
                || (written()
                        && (change.cause() == Change.Cause.FORGOTTEN
                                || (change.kind() == Change.Kind.FIX && change.place() != null)))) {
            return false;
        }
        return switch (answer) {
            case YES ->
                !written()
                        ? status != Status.CHANGED_SINCE
                                && (said != Status.APPROVED || unasked || status == Status.REFUSED)
                        : said != Status.APPROVED;
            case NO -> said != Status.DECLINED;
            case UNDO -> said == Status.APPROVED || said == Status.DECLINED || written();
            case STALE -> said == Status.OPEN || (said == Status.APPROVED && !written());
        };
    }

    public State state(Function<Long, Optional<Fact>> facts, Instant now) {
        Optional<State> overtaken = matter instanceof MergeQuestion ? stateInStore(facts) : stateInMemory();
        Instant deadline = saidAt.plus(inConversation() && said == Status.OPEN ? CONVERSATION : PATIENCE);
        return overtaken.orElseGet(() -> now.isBefore(deadline)
                ? new State(progress == Progress.NO_ROOM ? Status.NO_ROOM : said, saidAt, "")
                : new State(Status.STALE, deadline, "unanswered"));
    }

    private Optional<State> stateInMemory() {
        Status status = null;
        if (progress == Progress.STAGED) {
            status = Status.STAGED;
        } else if (progress == Progress.CHANGED_SINCE) {
            status = Status.CHANGED_SINCE;
        } else if (written()) {
            status = progress == Progress.NO_ROOM ? Status.NO_ROOM : Status.APPLIED;
        } else if (said != Status.OPEN && said != Status.APPROVED) {
            status = said;
        } else if (progress == Progress.TAKEN_BACK) {
            status = Status.UNDONE;
        } else if (progress == Progress.REFUSED) {
            status = Status.REFUSED;
        }
        return Optional.ofNullable(status).map(found -> new State(found, saidAt, ""));
    }

    private Optional<State> stateInStore(Function<Long, Optional<Fact>> facts) {
        MergeQuestion question = question();
        Optional<Fact> keep = facts.apply(question.keep().fact().id());
        Optional<Fact> copy = facts.apply(question.copy().fact().id());
        Optional<Fact> merged = copy.filter(fact -> mergedInto(fact, question.keep()))
                .or(() -> keep.filter(fact -> mergedInto(fact, question.copy())));
        if (merged.isPresent()) {
            return Optional.of(new State(Status.DONE, merged.get().changedAt(), "merged"));
        }
        if (said == Status.DECLINED || said == Status.STALE) {
            return Optional.of(
                    new State(said, saidAt, said == Status.DECLINED ? "not duplicates" : "closed by a person"));
        }
        if (unchanged(keep, question.keep()) && unchanged(copy, question.copy())) {
            return Optional.empty();
        }
        Instant since = Stream.concat(keep.stream(), copy.stream())
                .map(Fact::changedAt)
                .max(Comparator.naturalOrder())
                .orElse(saidAt);
        return Optional.of(new State(Status.STALE, since, "a side changed"));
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
    /** The mode's yes holds only while the change needs no other. */
    Proposal publishedAgain(Matter terms, Instant at) {
        boolean askAfterAll = terms instanceof Change change
                && !change.automatic()
                && unasked
                && said == Status.APPROVED
                && !written()
                && !unsettled();
        return askAfterAll
                ? of(terms, at)
                : new Proposal(terms, createdAt, at, askedAt, said, saidAt, wording, unasked, write, progress);
    }

    /** A side whose key was lost is copied again under a new text id, and the question must point to that to be read. */
    Proposal following(FactVersionRecorded version) {
        if (!(matter instanceof MergeQuestion merge)) {
            return this;
        }
        Side keep = following(merge.keep(), version);
        Side copy = following(merge.copy(), version);
        if (keep.equals(merge.keep()) && copy.equals(merge.copy())) {
            return this;
        }
        List<Span> extraWords = merge.extraWords().stream()
                .map(word -> word.text().equals(question().copy().fact().text())
                        ? new Span(copy.fact().text(), word.start(), word.end())
                        : word)
                .toList();
        return publishedAgain(
                new MergeQuestion(
                        number(),
                        merge.store(),
                        keep,
                        copy,
                        merge.covered(),
                        extraWords,
                        merge.keywords(),
                        merge.first()),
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

    Proposal asked(@Nullable Instant at) {
        return new Proposal(matter, createdAt, publishedAt, at, said, saidAt, wording, unasked, write, progress);
    }

    public Proposal answered(Answer answer, Instant at) {
        return answered(answer, at, null, false);
    }

    Proposal answered(ProposalAnswered event) {
        return answered(
                event.answer(),
                event.at(),
                event.wording(),
                Actor.AUTOMATIC.equals(event.by()) || Actor.ROLLBACK.equals(event.by()));
    }

    /** An answer gives a write that had failed another try. */
    private Proposal answered(Answer answer, Instant at, @Nullable TextId reworded, boolean byNobody) {
        Status now = switch (answer) {
            case YES -> Status.APPROVED;
            case NO -> Status.DECLINED;
            case UNDO ->
                matter instanceof MergeQuestion || (said == Status.DECLINED && !written())
                        ? Status.OPEN
                        : Status.UNDONE;
            case STALE -> Status.STALE;
        };
        return new Proposal(
                matter,
                createdAt,
                publishedAt,
                now == Status.STALE ? null : askedAt,
                now,
                at,
                reworded == null ? wording : reworded,
                byNobody,
                write,
                unsettled() || progress == Progress.WRITTEN ? progress : Progress.NONE);
    }

    Proposal intending(WriteIntended next) {
        return progressed(next, Progress.UNDER_WAY, next.at());
    }

    /** Rejecting a write in Hermes's queue is an answer too. */
    Proposal settled(WriteSettled settled) {
        if (settled.progress() == Progress.REJECTED) {
            return progressed(write, Progress.NONE, settled.at())
                    .answered(write != null && write.reverse() ? Answer.YES : Answer.NO, settled.at());
        }
        return progressed(write, settled.progress(), settled.at());
    }

    /** Format 2 recorded no answer for the mode's yes, so whatever was tried without one had that. */
    private Proposal progressed(@Nullable WriteIntended latest, Progress to, Instant at) {
        boolean open = said == Status.OPEN;
        return new Proposal(
                matter,
                createdAt,
                publishedAt,
                askedAt,
                open ? Status.APPROVED : said,
                open ? at : saidAt,
                wording,
                unasked || open,
                latest,
                to);
    }
}
