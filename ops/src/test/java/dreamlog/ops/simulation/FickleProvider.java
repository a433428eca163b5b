package dreamlog.ops.simulation;

import dreamlog.pipeline.judge.Judge;
import dreamlog.pipeline.judge.JudgeTimes;
import dreamlog.pipeline.judge.ModelJudge;
import dreamlog.pipeline.judge.providers.Provider;
import dreamlog.pipeline.judge.providers.Question;
import dreamlog.pipeline.judge.providers.Reply;
import dreamlog.pipeline.judge.providers.StandIn;
import dreamlog.pipeline.models.Ending;
import dreamlog.pipeline.models.Outcome;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicReference;

/** A judge's provider that vetoes about a third of the pairs, and has outages. It keeps what it was sent. */
final class FickleProvider implements Provider {
    private final Provider answering =
            new StandIn(question -> Math.floorMod(question.text().hashCode(), 3) == 0 ? "unrelated" : "confirms");
    private final Queue<String> received = new ConcurrentLinkedQueue<>();
    private final AtomicReference<Runnable> meanwhile = new AtomicReference<>(() -> {});
    private volatile Outcome outcome = Outcome.OK;

    /** Runs once, while the next request is under way. */
    void duringNextRequest(Runnable work) {
        meanwhile.set(work);
    }

    void answerWith(Outcome next) {
        outcome = next;
    }

    /** The requests since the last call. */
    List<String> takeReceived() {
        List<String> requests = List.copyOf(received);
        received.clear();
        return requests;
    }

    Judge judge() {
        Duration ample = Duration.ofHours(1);
        return new ModelJudge(null, null, context -> List.of(this), new JudgeTimes(ample, ample, ample, Duration.ZERO));
    }

    @Override
    public String name() {
        return answering.name();
    }

    @Override
    public String model() {
        return answering.model();
    }

    @Override
    public Reply ask(Question question, Duration limit) {
        received.add(question.text());
        meanwhile.getAndSet(() -> {}).run();
        return switch (outcome) {
            case OK -> answering.ask(question, limit);
            case UNKNOWN -> Reply.of(Optional.empty());
            case FAIL_NET -> Reply.failed(new Ending(outcome, Ending.Next.RETRY));
            default -> Reply.failed(new Ending(outcome, Ending.Next.OFF, 401, null));
        };
    }
}
