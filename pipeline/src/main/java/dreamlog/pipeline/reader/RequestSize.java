package dreamlog.pipeline.reader;

import dreamlog.events.ReaderEvent.RequestsShrunk;
import dreamlog.projections.ledger.ReaderRecord;
import dreamlog.projections.reading.model.Batch;
import dreamlog.projections.reading.model.ModelRequest;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.Stream;

/** How many tokens of messages, and of facts, a model has shown that it can take in one request. */
record RequestSize(int messages, int facts) {
    static final RequestSize AMPLE = new RequestSize(Integer.MAX_VALUE, Integer.MAX_VALUE);

    /** Then the full size is tried again, since the server may have been given more meanwhile. */
    private static final Duration KEPT = Duration.ofDays(14);

    private static final int LEAST_IN_A_CONTEXT = 150;

    /** Below this the instructions and the facts take the time, and halving gains nothing. */
    private static final int LEAST_HALF = 500;

    static Optional<RequestsShrunk> inForce(ReaderRecord record, Instant now) {
        return record.shrunk().filter(shrunk -> now.isBefore(shrunk.at().plus(KEPT)));
    }

    static RequestSize of(Optional<RequestsShrunk> shrunk) {
        return shrunk.map(kept -> new RequestSize(kept.messages(), kept.facts()))
                .orElse(AMPLE);
    }

    boolean holds(Batch batch) {
        return batch.lines().size() == 1 || batch.tokens() <= messages;
    }

    Stream<Batch> cut(Batch batch) {
        return holds(batch) ? Stream.of(batch) : batch.halves().stream().flatMap(this::cut);
    }

    /** With a margin, since a batch's halves are not quite equal. */
    RequestSize halfOf(Batch batch) {
        int half = batch.tokens() * 3 / 5;
        return half < LEAST_HALF ? this : new RequestSize(Math.min(messages, half), facts);
    }

    /** For a whole request of so many tokens. The facts must give way too. */
    RequestSize within(int tokens, ModelRequest tooLong) {
        int data = tooLong.dataWithin(tokens);
        return new RequestSize(
                Math.min(messages, Math.max(LEAST_IN_A_CONTEXT, data * 3 / 5)),
                Math.min(facts, Math.max(LEAST_IN_A_CONTEXT, data * 2 / 5)));
    }

    /** What the owner can do about it. */
    static String advice(RequestsShrunk shrunk) {
        return "The reader sends smaller requests, because "
                + Stop.withCode(shrunk.cause()).orElse(Stop.CONTEXT).advice();
    }
}
