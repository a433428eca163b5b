package dreamlog.pipeline.reader;

import static java.util.Objects.requireNonNull;

import dreamlog.events.Actor;
import dreamlog.events.Change;
import dreamlog.events.FileEvent.Entry;
import dreamlog.events.FileEvent.MemoryFile;
import dreamlog.events.MemoryEvent.FileTidied;
import dreamlog.events.MemoryEvent.Progress;
import dreamlog.events.PersonEvent.Answer;
import dreamlog.events.ReaderEvent.BatchRead;
import dreamlog.events.Span;
import dreamlog.events.log.HomeLock;
import dreamlog.pipeline.effects.memory.TargetFile;
import dreamlog.pipeline.hermes.Bridge;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.journal.Journal;
import dreamlog.projections.beliefs.Beliefs;
import dreamlog.projections.ledger.Ledger;
import dreamlog.projections.plan.Room;
import dreamlog.projections.proposals.Proposal;
import dreamlog.projections.reading.model.ModelRequest;
import dreamlog.projections.reading.model.Tidying;
import dreamlog.projections.settings.Setting;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Asks the reader's model for fewer and shorter entries, with one request a file, and proposes the rewrites that pass the check.
 * Call it after a catch-up, without the turn to write.
 */
public final class Tidier {
    private static final Duration REST = Duration.ofDays(7);

    /** Of the rewrites of other people's entries. */
    private static final int ASKED_A_NIGHT = 2;

    /** In characters freed. Less is not worth a line of the note. */
    private static final int WORTH_TELLING = 20;

    private static final String ON_REQUEST = "tidy now ";

    /**
     * What a run found.
     *
     * @param unopened of a dry run, the rewrites that it would have proposed
     * @param dropped how many did not pass the check
     */
    public record Result(List<Rewrite> unopened, int dropped, Optional<Stop> stop) {}

    /** A rewrite in words. */
    public record Rewrite(String target, List<String> before, String after, int freed) {}

    private enum Occasion {
        NIGHT,
        REQUEST,
        DRY_RUN
    }

    private final Context context;
    private final Journal journal;
    private final Calls calls;
    private final Occasion occasion;
    private final List<Rewrite> unopened = new ArrayList<>();
    private int dropped;

    private Tidier(Context context, Journal journal, Bridge bridge, Occasion occasion, @Nullable Instant deadline) {
        this.context = context;
        this.journal = journal;
        this.occasion = occasion;
        int tokens = context.settings().whole(Setting.READER_MAX_TOKENS)
                - journal.ledger()
                        .reader()
                        .tokensOn(LocalDate.ofInstant(
                                context.now(), context.settings().zone()));
        calls = new Calls(context, journal, Model.of(context, bridge), new Calls.Limits(0, tokens, deadline));
    }

    /** It has what the chats have left of the budget, and waits while any of them is unread. A failure is tried again on a later night. */
    public static void forNight(Context context, Journal journal, Bridge bridge, @Nullable Instant nightEnds) {
        if (context.settings().text(Setting.READER_MODE).equals("on")
                && journal.ledger().reader().stopped().isEmpty()
                && journal.ledger().memory().files().stream().anyMatch(file -> due(context, journal.ledger(), file))) {
            Instant now = context.now();
            try (HomeLock lock = ReaderRun.lock(context).orElse(null)) {
                if (lock != null) {
                    new Tidier(
                                    context,
                                    journal,
                                    bridge,
                                    Occasion.NIGHT,
                                    nightEnds == null
                                            ? null
                                            : now.plus(Duration.between(now, nightEnds)
                                                    .dividedBy(2)))
                            .run(file -> due(context, journal.ledger(), file));
                }
            }
        }
    }

    /** However full the files are. One whose rewrites from the last such run still wait for an answer is not sent again. */
    public static Result now(
            Context context, Journal journal, Bridge bridge, boolean dryRun, @Nullable Instant deadline) {
        Backfill.checkAllowed(context.settings());
        try (HomeLock lock = Backfill.lock(context)) {
            return new Tidier(context, journal, bridge, dryRun ? Occasion.DRY_RUN : Occasion.REQUEST, deadline)
                    .run(file -> waiting(journal.ledger(), context.now()).stream()
                            .noneMatch(proposal -> proposal.terms().key().startsWith(ON_REQUEST)
                                    && proposal.terms().target().equals(file.target())));
        }
    }

    /** The rewrites that wait for an answer, and whose entries are still there. */
    public static List<Proposal> waiting(Ledger ledger, Instant now) {
        Set<String> present = ledger.memory().files().stream()
                .flatMap(file -> digestsOf(file).stream())
                .collect(Collectors.toSet());
        return ledger.proposals().changes().stream()
                .filter(proposal -> proposal.terms().kind() == Change.Kind.REWRITE
                        && proposal.state(id -> Optional.empty(), now).status() == Proposal.Status.OPEN
                        && requireNonNull(proposal.terms().place()).parts().stream()
                                .allMatch(part -> present.contains(part.digest())))
                .toList();
    }

    /** Our own additions stop short of four fifths, so one that waits for room counts as a full file. */
    private static boolean due(Context context, Ledger ledger, MemoryFile file) {
        String target = file.target();
        return target != null
                && (!Room.in(file.path(), 0, context.settings()).spares(file.chars())
                        || ledger.proposals().changes().stream()
                                .anyMatch(proposal -> proposal.progress() == Progress.NO_ROOM
                                        && proposal.said() == Proposal.Status.APPROVED
                                        && proposal.terms().target().equals(target)))
                && ledger.memory()
                        .lastTidied(target)
                        .filter(last -> last.at().plus(REST).isAfter(context.now())
                                || last.digests().equals(digestsOf(file)))
                        .isEmpty();
    }

    private static List<String> digestsOf(MemoryFile file) {
        return file.entries().stream().map(Entry::digest).toList();
    }

    private Result run(Predicate<MemoryFile> wanted) {
        Optional<Stop> stop = Optional.empty();
        try {
            for (MemoryFile file : journal.ledger().memory().files()) {
                if (file.target() != null
                        && TargetFile.switchedOn(context.config().hermes(), file.target())
                        && wanted.test(file)) {
                    Optional<Stop> failed = tidy(file);
                    stop = stop.or(() -> failed);
                }
            }
        } catch (Calls.Stopped e) {
            stop = Optional.of(e.stop);
        }
        return new Result(List.copyOf(unopened), dropped, stop);
    }

    private Optional<Stop> tidy(MemoryFile file) {
        Ledger ledger = journal.ledger();
        Tidying tidying = journal.write(() -> new Tidying(
                ledger,
                journal.texts(),
                Beliefs.of(ledger, context.settings(), context.now()),
                journal.analyzer(context.settings().words()),
                file));
        ModelRequest request = journal.write(
                        () -> tidying.request(RequestSize.of(RequestSize.inForce(ledger.reader(), context.now()))
                                .facts()))
                .orElse(null);
        if (request == null) {
            return Optional.empty();
        }
        Calls.Result result = calls.ask(request);
        journal.write(() -> {
            if (result instanceof Calls.Answered answered) {
                Tidying.Checked checked = tidying.check(request, answered.answer(), journal.bars());
                dropped += checked.dropped().values().stream()
                        .mapToInt(Integer::intValue)
                        .sum();
                journal.add(new BatchRead(
                        answered.request(),
                        answered.tokens(),
                        List.of(),
                        List.of(),
                        List.of(),
                        checked.dropped(),
                        true));
                take(requireNonNull(file.target()), checked.drafts());
            }
            // A model that cannot do it is not asked every night.
            if (occasion != Occasion.DRY_RUN) {
                journal.add(new FileTidied(
                        context.now(),
                        requireNonNull(file.target()),
                        result instanceof Calls.Answered ? digestsOf(file) : List.of()));
            }
            return true;
        });
        return result instanceof Calls.Failed failed ? Optional.of(failed.cause()) : Optional.empty();
    }

    private void take(String target, List<Tidying.Draft> drafts) {
        int asked = 0;
        for (Tidying.Draft draft : drafts) {
            if (occasion == Occasion.DRY_RUN) {
                unopened.add(new Rewrite(
                        target,
                        draft.place().parts().stream()
                                .flatMap(part -> journal.texts().find(part.claim()).stream())
                                .toList(),
                        draft.text(),
                        draft.freed()));
            } else if (occasion == Occasion.REQUEST
                    || (draft.freed() >= WORTH_TELLING && (draft.safe() || asked++ < ASKED_A_NIGHT))) {
                propose(target, draft);
            }
        }
    }

    private void propose(String target, Tidying.Draft draft) {
        journal.ledger().proposals().changes().stream()
                .filter(other -> other.said() == Proposal.Status.OPEN
                        && (other.terms().cause() == Change.Cause.COPY
                                || other.terms().cause() == Change.Cause.ROOM)
                        && requireNonNull(other.terms().place()).overlaps(draft.place()))
                .forEach(other -> journal.answer(other, Answer.STALE, Actor.LAPSE));
        journal.propose((number, sealer) -> new Change(
                number,
                Change.Kind.REWRITE,
                Change.Cause.TIDY,
                (occasion == Occasion.REQUEST ? ON_REQUEST : "tidy ") + number,
                null,
                target,
                draft.place(),
                List.of(Span.whole(sealer.seal(draft.text()))),
                List.of(),
                0,
                List.of(),
                false,
                draft.safe()));
    }
}
