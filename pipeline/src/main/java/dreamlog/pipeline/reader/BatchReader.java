package dreamlog.pipeline.reader;

import dreamlog.events.ReaderEvent.MessagesWithheld;
import dreamlog.events.ReaderEvent.RequestsShrunk;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.journal.Journal;
import dreamlog.projections.messages.Message;
import dreamlog.projections.reading.model.Batch;
import dreamlog.projections.reading.model.ModelRequest;
import dreamlog.projections.reading.model.Subject;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Gets as much of a batch answered as the model will take. What has no usable answer stays unread.
 *
 * <pre>
 * refused                  probe, then halve down to the message, which is left to the rules
 * too long, or too slow    halve, and keep the smaller size
 * cut off, or no answer    halve, a bounded number of times
 * </pre>
 */
final class BatchReader {
    private static final int SPLITS = 3;

    /** One message that spoils every answer costs five in a row; more than that is the model's fault. */
    private static final int FAILURES_IN_A_ROW = 6;

    /** Two in a run, so three runs. */
    private static final int FAILURES_ALONE = 6;

    /** The likeliest few, for a message that failed with all of them. */
    private static final int TOKENS_OF_FEW_FACTS = 300;

    /** Where requests come from and answers go. */
    interface Desk {
        /** Empty if no message is left of the batch. {@code bare} leaves the context out. */
        Optional<ModelRequest> requestFor(Batch batch, int tokensOfFacts, Predicate<Subject> wanted, boolean bare);

        ModelRequest probeOf(List<Subject> facts);

        void take(Batch batch, ModelRequest request, Calls.Answered answered);

        /** It must not come along as context either. */
        void leaveOut(Message message);
    }

    private final Context context;
    private final Journal journal;
    private final Calls calls;
    private final Desk desk;
    private final Probes probes;
    private final List<Long> atFault = new ArrayList<>();
    private int answers;
    private int failuresInARow;
    private @Nullable Stop lastFailure;
    private @Nullable Stop leftFor;

    BatchReader(Context context, Journal journal, Calls calls, Desk desk) {
        this.context = context;
        this.journal = journal;
        this.calls = calls;
        this.desk = desk;
        probes = new Probes(calls, facts -> journal.write(() -> desk.probeOf(facts)));
    }

    /** Throws {@link Calls.Stopped}. */
    void read(Batch batch) {
        read(batch, 0);
    }

    /** Whether requests have failed, and none has been answered. */
    boolean fruitless() {
        return answers == 0 && lastFailure != null;
    }

    /** Why messages are left, given what stopped the run, if anything did. */
    Optional<Stop> finish(@Nullable Stop stop) {
        // Only a model that has shown that it can answer proves a message to be at fault.
        if (answers > 0 && !atFault.isEmpty()) {
            journal.append(new MessagesWithheld(atFault));
        }
        // More tokens would not have helped.
        boolean wasted = stop == null || stop == Stop.BUDGET || stop == Stop.OVER_ESTIMATE;
        return Optional.ofNullable(fruitless() && wasted ? lastFailure : stop == null ? leftFor : stop);
    }

    private RequestSize size() {
        Model.Address to = calls.address();
        return RequestSize.of(RequestSize.inForce(journal.ledger().reader(), context.now())
                .filter(kept -> kept.model().equals(to.model()) && kept.host().equals(to.host())));
    }

    private void shrink(RequestSize size, Stop cause) {
        if (!size.equals(size())) {
            Model.Address to = calls.address();
            RequestsShrunk shrunk = new RequestsShrunk(
                    context.now(), to.model(), to.host(), cause.code(), size.messages(), size.facts());
            journal.append(shrunk);
            context.reporter().warn(RequestSize.advice(shrunk));
        }
    }

    private Optional<ModelRequest> requestFor(Batch batch, int tokensOfFacts, boolean bare) {
        return journal.write(() -> desk.requestFor(batch, tokensOfFacts, probes::passes, bare));
    }

    /** Returns whether one request was enough. */
    private boolean read(Batch batch, int splits) {
        RequestSize size = size();
        if (!size.holds(batch)) {
            batch.halves().forEach(half -> read(half, splits));
            return false;
        }
        ModelRequest request = requestFor(batch, size.facts(), false).orElse(null);
        if (request == null) {
            return false;
        }
        boolean single = batch.lines().size() == 1;
        if (request.estimate() > calls.tokensLeft() && !single) {
            read(batch.halves().get(1), splits);
            read(batch.halves().get(0), splits);
            return false;
        }
        Calls.Failed failed = ask(batch, request).orElse(null);
        if (failed == null) {
            return true;
        }
        if (failed.refused() && probes.mend(request, failed.cause())) {
            return read(batch, splits);
        }
        if (single) {
            readAlone(batch, failed);
        } else if (failed.cause() == Stop.CONTEXT) {
            int fits = failed.taken() > 0
                    ? Math.min(failed.taken(), request.estimate()) * 3 / 4
                    : request.estimate() * 3 / 5;
            shrink(size.within(fits, request), Stop.CONTEXT);
            batch.halves().forEach(half -> read(half, splits));
        } else if (failed.cause() == Stop.SLOW) {
            // At once, since the night may end before a half is answered.
            shrink(size.halfOf(batch), Stop.SLOW);
            batch.halves().forEach(half -> read(half, splits));
        } else if (failed.refused() || splits < SPLITS) {
            int deeper = failed.refused() ? splits : splits + 1;
            boolean older = read(batch.halves().get(0), deeper);
            boolean both = read(batch.halves().get(1), deeper) && older;
            // Neither half was at fault, so the size was.
            if (both && (failed.cause() == Stop.BAD_REQUEST || failed.cause() == Stop.CUT_OFF)) {
                shrink(size().halfOf(batch), failed.refused() ? Stop.CONTEXT : Stop.CUT_OFF);
            }
        } else if (batch.against().isEmpty()) {
            leftFor = failed.cause();
        }
        return false;
    }

    /** One failure does not prove a message to be at fault: it may be chance, or what came along with it. */
    private void readAlone(Batch batch, Calls.Failed first) {
        boolean byChance = first.cause() == Stop.UNUSABLE || first.cause() == Stop.CUT_OFF;
        Calls.Failed failed = (byChance
                        ? requestFor(batch, size().facts(), false)
                        : requestFor(batch, Math.min(size().facts(), TOKENS_OF_FEW_FACTS), true))
                .flatMap(again -> ask(batch, again))
                .orElse(null);
        if (failed == null || !batch.against().isEmpty()) {
            return;
        }
        Message message = batch.lines().get(0).message();
        if (failed.refused() && failed.cause() != Stop.CONTEXT) {
            probes.requireService();
            lastFailure = Stop.FILTERED;
            atFault.add(message.id());
            desk.leaveOut(message);
        } else if (journal.ledger().reader().failuresAlone(message.id()) >= FAILURES_ALONE) {
            atFault.add(message.id());
        } else {
            leftFor = failed.cause();
        }
    }

    /** Empty if it was answered. Refusals are not counted, since the probes tell whether those are general. */
    private Optional<Calls.Failed> ask(Batch batch, ModelRequest request) {
        Calls.Result result = calls.ask(request);
        if (result instanceof Calls.Answered answered) {
            answers++;
            failuresInARow = 0;
            desk.take(batch, request, answered);
            return Optional.empty();
        }
        Calls.Failed failed = (Calls.Failed) result;
        if (!failed.refused() || failed.cause() == Stop.CONTEXT) {
            lastFailure = failed.cause();
            if (++failuresInARow >= FAILURES_IN_A_ROW) {
                throw new Calls.Stopped(failed.cause());
            }
        }
        return Optional.of(failed);
    }
}
