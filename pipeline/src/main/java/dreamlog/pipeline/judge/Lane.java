package dreamlog.pipeline.judge;

import dreamlog.events.JudgeEvent.Opinion;
import dreamlog.pipeline.judge.providers.Outcome;
import dreamlog.pipeline.judge.providers.Provider;
import dreamlog.pipeline.judge.providers.Reply;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import io.github.resilience4j.retry.Retry;
import io.github.resilience4j.retry.RetryConfig;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * One provider for one night: its retries, its circuit breaker and the pauses that it asks for.
 *
 * <pre>
 * open --no key, no credit, a refused request-->  off: it needs a person
 * open --failures in a row, too long a pause-->   broken: it may well be back tomorrow
 * </pre>
 */
final class Lane {
    private static final int ATTEMPTS = 3;
    private static final int IN_PARALLEL = 4;

    private final Provider provider;
    private final Budget budget;
    private final Pace pace;
    private final CircuitBreaker breaker;
    private final Retry retry;

    /** One pair at a time until the provider has answered, so that a bad key or a high price costs a single call. */
    private final Semaphore room = new Semaphore(1, true);

    private final Map<String, Integer> outcomes = new TreeMap<>();
    private volatile boolean off;
    private boolean greeted;
    private boolean proven;
    private boolean suspect;
    private long pausedUntilNanos = System.nanoTime();
    private @Nullable Reply lastFailure;

    Lane(Provider provider, Budget budget, Pace pace) {
        this.provider = provider;
        this.budget = budget;
        this.pace = pace;
        // A local attempt may hang four times as long, so fewer must be enough to leave time for the next provider.
        int inARow = provider.local() ? ATTEMPTS : 2 * ATTEMPTS;
        breaker = CircuitBreaker.of(
                provider.name(),
                CircuitBreakerConfig.custom()
                        .slidingWindowSize(inARow)
                        .minimumNumberOfCalls(inARow)
                        .failureRateThreshold(100)
                        .recordResult(result -> result instanceof Reply reply
                                && reply.outcome() == Outcome.FAIL_NET
                                && reply.pause() == null)
                        .build());
        retry = Retry.of(
                provider.name(),
                RetryConfig.<Optional<Reply>>custom()
                        .maxAttempts(ATTEMPTS)
                        .retryOnException(unexpected -> false)
                        .retryOnResult(result -> result.filter(reply -> reply.next() == Reply.Next.RETRY)
                                        .isPresent()
                                && open()
                                && !budget.exhausted())
                        .intervalBiFunction((attempt, result) ->
                                waitMillis(attempt, result.get().orElseThrow()))
                        .build());
        if (provider.lacksKey()) {
            conclude(new Reply(Outcome.NO_KEY, Reply.Next.OFF, null, null, null, null, 0));
        }
    }

    private long waitMillis(int attempt, Reply reply) {
        Duration wait =
                Objects.requireNonNullElse(reply.pause(), pace.firstRetry().multipliedBy(1L << (attempt - 1)));
        return Math.min(wait.toMillis(), budget.timeLeft().toMillis());
    }

    /** Puts one pair to the provider. {@code send} makes the numbered attempt, and is empty if that may not leave. */
    Optional<Opinion> ask(IntFunction<Optional<Reply>> send) throws InterruptedException {
        room.acquire();
        try {
            greet();
            List<Reply> replies = new ArrayList<>();
            Optional<Reply> last = retry.executeSupplier(() -> {
                Optional<Reply> reply = ready() ? send.apply(replies.size() + 1) : Optional.empty();
                reply.ifPresent(replies::add);
                reply.ifPresent(this::note);
                return reply;
            });
            if (!replies.isEmpty()) {
                conclude(replies.get(replies.size() - 1));
            }
            return last.map(Reply::opinion);
        } finally {
            room.release();
        }
    }

    private synchronized void greet() {
        if (!greeted && open() && !budget.exhausted()) {
            greeted = true;
            provider.objection(attemptLimit()).ifPresent(objection -> {
                conclude(objection);
                breaker.transitionToForcedOpenState();
            });
        }
    }

    /** A pause holds for every pair, not just the one that was told of it. */
    private boolean ready() {
        try {
            while (open() && pauseLeftNanos() > 0 && !budget.exhausted()) {
                TimeUnit.NANOSECONDS.sleep(pauseLeftNanos());
            }
            return open();
        } catch (InterruptedException e) {
            throw new Desk.Interrupted();
        }
    }

    private synchronized long pauseLeftNanos() {
        return pausedUntilNanos - System.nanoTime();
    }

    private synchronized void note(Reply reply) {
        breaker.onResult(0, TimeUnit.NANOSECONDS, reply);
        Duration pause = reply.pause();
        if (pause != null && pause.compareTo(budget.timeLeft()) >= 0) {
            breaker.transitionToForcedOpenState();
        } else if (pause != null && pause.toNanos() > pauseLeftNanos()) {
            pausedUntilNanos = System.nanoTime() + pause.toNanos();
        }
    }

    private synchronized void conclude(Reply reply) {
        outcomes.merge(reply.outcome().code(), 1, Integer::sum);
        boolean repeatable = reply.next() == Reply.Next.OFF_IF_REPEATED;
        if (reply.next() == Reply.Next.OFF || (repeatable && suspect)) {
            off = true;
        }
        suspect = repeatable;
        if (reply.outcome() != Outcome.OK) {
            lastFailure = reply;
        } else if (!proven && !provider.local()) {
            proven = true;
            room.release(IN_PARALLEL - 1);
        }
    }

    Duration attemptLimit() {
        return Collections.min(
                List.of(provider.local() ? pace.localAttempt() : pace.cloudAttempt(), budget.timeLeft()));
    }

    boolean open() {
        return !off && breaker.getState() == CircuitBreaker.State.CLOSED;
    }

    boolean off() {
        return off;
    }

    Provider provider() {
        return provider;
    }

    /** How each pair ended here. */
    synchronized Map<String, Integer> outcomes() {
        return new TreeMap<>(outcomes);
    }

    /** What a person should hear of, if the provider was given up or never gave a verdict. */
    synchronized Optional<String> warning() {
        return Optional.ofNullable(lastFailure)
                .filter(failure -> !open() || !outcomes.containsKey(Outcome.OK.code()))
                .map(failure -> "The judge's provider " + provider.name() + " failed"
                        + (failure.status() == null ? "" : " with HTTP " + failure.status()) + ": "
                        + failure.outcome().advice() + ".");
    }
}
