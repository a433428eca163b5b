package dreamlog.pipeline.reader;

import dreamlog.events.ReaderEvent.BatchFailed;
import dreamlog.events.ReaderEvent.BatchSent;
import dreamlog.events.log.WritePoint;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.journal.Journal;
import dreamlog.pipeline.models.Ending;
import dreamlog.pipeline.models.Outcome;
import dreamlog.pipeline.models.Retries;
import dreamlog.projections.reader.ModelAnswer;
import dreamlog.projections.settings.Setting;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Sends requests within a run's tokens and time. Each attempt is in the log before it leaves. */
final class Calls implements Retries.Allowance {
    private static final Duration FIRST_WAIT = Duration.ofSeconds(1);
    private static final Duration WORTH_A_CALL = Duration.ofSeconds(5);

    /** The statuses with which servers refuse a request that is too long, or that a filter stops. */
    private static final Set<Integer> OF_THIS_REQUEST = Set.of(400, 413, 422);

    /**
     * What a run may spend.
     *
     * @param backfill its number; 0 for a night, which the date's budget pays for
     * @param deadline by the context's clock; null for none
     */
    record Limits(int backfill, long tokens, @Nullable Instant deadline) {}

    /** The run cannot go on. */
    static final class Stopped extends RuntimeException {
        private static final long serialVersionUID = 1L;
        final Stop stop;

        Stopped(Stop stop) {
            this.stop = stop;
        }
    }

    /** An answer that came whole, and the request that it belongs to. */
    record Answered(long request, ModelAnswer answer, int tokens) {}

    private record Attempt(Ending ending, @Nullable Answered answered) {}

    private final Context context;
    private final Journal journal;
    private final Model model;
    private final Limits limits;
    private final Retries retries = new Retries("reader", Retries.ATTEMPTS, FIRST_WAIT, this);
    private Model.@Nullable Address address;
    private long spent;
    private int made;

    Calls(Context context, Journal journal, Model model, Limits limits) {
        this.context = context;
        this.journal = journal;
        this.model = model;
        this.limits = limits;
    }

    long tokensLeft() {
        return limits.tokens() - spent;
    }

    long spent() {
        return spent;
    }

    int made() {
        return made;
    }

    Stopped outOfTokens() {
        return new Stopped(limits.backfill() == 0 ? Stop.BUDGET : Stop.OVER_ESTIMATE);
    }

    @Override
    public Duration timeLeft() {
        return limits.deadline() == null
                ? Duration.ofDays(1)
                : Duration.between(context.clock().instant(), limits.deadline());
    }

    @Override
    public boolean exhausted() {
        return timeLeft().compareTo(WORTH_A_CALL) < 0;
    }

    /** Empty if the answer cannot be used, which a smaller request may mend. Throws {@link Stopped}. */
    Optional<Answered> ask(Request request) {
        if (exhausted()) {
            throw new Stopped(Stop.TIME);
        }
        try {
            address = address == null ? model.address() : address;
        } catch (Model.Unreachable e) {
            throw new Stopped(e.stop());
        }
        Model.Address to = address;
        Attempt last = retries.run(number -> attempt(request, to), Attempt::ending)
                .orElseThrow(() -> new Stopped(Stop.OUTAGE));
        Integer status = last.ending().status();
        if (last.ending().outcome() == Outcome.OK || (status != null && OF_THIS_REQUEST.contains(status))) {
            return Optional.ofNullable(last.answered());
        }
        throw new Stopped(exhausted() ? Stop.TIME : Stop.after(last.ending()));
    }

    private Optional<Attempt> attempt(Request request, Model.Address to) {
        int estimate = request.estimate();
        if (estimate > tokensLeft()) {
            return Optional.empty();
        }
        LocalDate date = limits.backfill() == 0
                ? LocalDate.ofInstant(context.now(), context.settings().zone())
                : null;
        Optional<Long> sent = journal.write(() -> request.texts().stream()
                        .anyMatch(text -> journal.texts().find(text).isEmpty())
                ? Optional.empty()
                : Optional.of(journal.add(new BatchSent(
                                context.now(),
                                date,
                                limits.backfill(),
                                to.provider(),
                                to.model(),
                                to.host(),
                                Request.INSTRUCTIONS_VERSION,
                                request.messageIds(),
                                request.texts(),
                                estimate))
                        .seq()));
        if (sent.isEmpty()) {
            // A forget came in between. The halves are put together afresh, without what it took.
            return Optional.of(new Attempt(new Ending(Outcome.OK, Ending.Next.DONE), null));
        }
        Duration limit = Collections.min(
                List.of(timeLeft(), Duration.ofSeconds(context.settings().whole(Setting.READER_TIMEOUT))));
        Model.Reply reply = model.ask(request.messages(), limit);
        context.watcher().accept(WritePoint.MODEL_ANSWERED);
        int tokens = reply.tokens() > 0 ? reply.tokens() : estimate;
        spent += tokens;
        made++;
        boolean came = reply.ending().outcome() == Outcome.OK;
        Optional<ModelAnswer> answer = came ? ModelAnswer.parse(reply.text()) : Optional.empty();
        if (answer.isEmpty()) {
            journal.append(new BatchFailed(
                    sent.get(),
                    came ? Stop.UNUSABLE.code() : reply.ending().outcome().code(),
                    tokens));
        }
        return Optional.of(new Attempt(
                reply.ending(),
                answer.map(parsed -> new Answered(sent.get(), parsed, tokens)).orElse(null)));
    }
}
