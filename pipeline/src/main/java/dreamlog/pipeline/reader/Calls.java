package dreamlog.pipeline.reader;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.ReaderEvent.BatchFailed;
import dreamlog.events.ReaderEvent.BatchSent;
import dreamlog.events.log.WritePoint;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.journal.Journal;
import dreamlog.pipeline.models.Ending;
import dreamlog.pipeline.models.Outcome;
import dreamlog.pipeline.models.Retries;
import dreamlog.projections.reading.model.ModelAnswer;
import dreamlog.projections.reading.model.ModelRequest;
import dreamlog.projections.rendering.Json;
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

    /** Nobody waits longer at a terminal. */
    private static final Duration LONGEST_PAUSE = Duration.ofMinutes(10);

    /** A full batch's answer takes about 1,000. The rest is for a model that reasons first. */
    private static final int MOST_OUTPUT_TOKENS = 8192;

    private static final Set<Stop> OF_THE_SIZE = Set.of(Stop.UNUSABLE, Stop.CUT_OFF, Stop.SLOW, Stop.CONTEXT);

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

    sealed interface Result {}

    /** An answer that came whole, and the request that it belongs to. */
    record Answered(long request, ModelAnswer answer, int tokens) implements Result {}

    /**
     * No answer, though a smaller or another request may get one.
     *
     * @param refused whether the server turned it down
     * @param taken how many tokens of it the server says it read
     */
    record Failed(Stop cause, boolean refused, int taken) implements Result {}

    private record Attempt(Ending ending, Result result) {}

    /** What a request asks for beside its messages, from the most to the least. Not every server takes these. */
    private enum Extras {
        SCHEMA_AND_CAP,
        CAP,
        NONE
    }

    private final Context context;
    private final Journal journal;
    private final Model model;
    private final Limits limits;
    private final Retries retries = new Retries("reader", Retries.ATTEMPTS, FIRST_WAIT, this);
    private Model.@Nullable Address address;
    private Extras extras = Extras.CAP;
    private long spent;
    private long excused;
    private int made;

    Calls(Context context, Journal journal, Model model, Limits limits) {
        this.context = context;
        this.journal = journal;
        this.model = model;
        this.limits = limits;
    }

    long tokensLeft() {
        return limits.tokens() + excused - spent;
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

    /** Throws {@link Stopped}. */
    Model.Address address() {
        if (address == null) {
            try {
                address = model.address();
            } catch (Model.Unreachable e) {
                throw new Stopped(e.stop());
            }
            extras = address.selfHosted() ? Extras.SCHEMA_AND_CAP : Extras.CAP;
        }
        return address;
    }

    /** Asks for less from now on. False if there is nothing left to leave out. */
    boolean askPlainer() {
        boolean could = extras != Extras.NONE;
        extras = extras == Extras.SCHEMA_AND_CAP ? Extras.CAP : Extras.NONE;
        return could;
    }

    /** Throws {@link Stopped} if no other request would fare better. */
    Result ask(ModelRequest request) {
        if (exhausted()) {
            throw new Stopped(Stop.TIME);
        }
        if (request.estimate() > tokensLeft()) {
            throw outOfTokens();
        }
        Model.Address to = address();
        Attempt last = retries.run(number -> attempt(request, to, number), Attempt::ending)
                .orElseThrow(() -> new Stopped(Stop.OUTAGE));
        if (last.result() instanceof Failed failed) {
            if (failed.cause() == Stop.SLOW && exhausted()) {
                throw new Stopped(Stop.TIME);
            }
            if (!failed.refused() && !OF_THE_SIZE.contains(failed.cause())) {
                throw new Stopped(failed.cause());
            }
        }
        return last.result();
    }

    private Optional<Attempt> attempt(ModelRequest request, Model.Address to, int number) {
        int estimate = request.estimate();
        if (estimate > tokensLeft()) {
            return Optional.empty();
        }
        Optional<Long> sent = announce(request, to);
        if (sent.isEmpty()) {
            // A forget came in between. The halves are put together afresh, without what it took.
            return Optional.of(
                    new Attempt(new Ending(Outcome.OK, Ending.Next.DONE), new Failed(Stop.UNUSABLE, false, 0)));
        }
        Completion reply = model.ask(bodyOf(request), Collections.min(List.of(timeLeft(), to.timeout())));
        context.watcher().accept(WritePoint.MODEL_ANSWERED);
        Ending ending = reply.ending();
        int tokens = reply.tokens() > 0 ? reply.tokens() : estimate;
        spent += tokens;
        made++;
        // Else one error would use up a short backfill's margin, each time that it is run.
        excused += limits.backfill() != 0 && (ending.status() != null || request.isProbe()) ? tokens : 0;
        Result result = resultOf(request, to, reply, sent.get(), tokens);
        if (result instanceof Failed failed) {
            String outcome = request.isProbe() && ending.outcome() == Outcome.OK && !failed.refused()
                    ? "probe"
                    : ending.status() == null && ending.outcome() != Outcome.FAIL_NET
                            ? failed.cause().code()
                            : ending.outcome().code();
            journal.append(new BatchFailed(sent.get(), outcome, tokens));
        }
        // Some servers fail over a schema instead of refusing it.
        if (number == Retries.ATTEMPTS - 1
                && extras == Extras.SCHEMA_AND_CAP
                && ending.status() != null
                && Set.of(500, 501).contains(ending.status())) {
            askPlainer();
        }
        boolean tooLong = ending.pause() != null && ending.pause().compareTo(LONGEST_PAUSE) > 0;
        return Optional.of(new Attempt(tooLong ? new Ending(ending.outcome(), Ending.Next.OFF) : ending, result));
    }

    /** The request's sequence number; empty if some of its text is gone. */
    private Optional<Long> announce(ModelRequest request, Model.Address to) {
        LocalDate date = limits.backfill() == 0
                ? LocalDate.ofInstant(context.now(), context.settings().zone())
                : null;
        return journal.write(() -> request.texts().stream()
                        .anyMatch(text -> journal.texts().find(text).isEmpty())
                ? Optional.empty()
                : Optional.of(journal.add(new BatchSent(
                                context.now(),
                                date,
                                limits.backfill(),
                                to.provider(),
                                to.model(),
                                to.host(),
                                ModelRequest.INSTRUCTIONS_VERSION,
                                request.messageIds(),
                                request.texts(),
                                request.estimate()))
                        .seq()));
    }

    private ObjectNode bodyOf(ModelRequest request) {
        ObjectNode body = Json.object().set("messages", request.messages());
        if (extras != Extras.NONE) {
            body.put("max_tokens", MOST_OUTPUT_TOKENS);
        }
        if (extras == Extras.SCHEMA_AND_CAP) {
            body.putObject("response_format")
                    .put("type", "json_schema")
                    .putObject("json_schema")
                    .put("name", "reading")
                    .set("schema", ModelRequest.SCHEMA);
        }
        return body;
    }

    private static Result resultOf(ModelRequest request, Model.Address to, Completion reply, long sent, int tokens) {
        if (request.lostItsStart(reply.promptTokens(), to.selfHosted())) {
            return new Failed(Stop.CONTEXT, false, reply.promptTokens());
        }
        if (reply.fault() != null) {
            return new Failed(reply.fault(), reply.refused(), 0);
        }
        return ModelAnswer.parse(reply.text())
                .filter(answer -> !request.isProbe())
                .<Result>map(answer -> new Answered(sent, answer, tokens))
                .orElse(new Failed(Stop.UNUSABLE, false, 0));
    }
}
