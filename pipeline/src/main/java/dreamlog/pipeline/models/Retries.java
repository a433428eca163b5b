package dreamlog.pipeline.models;

import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import io.github.resilience4j.retry.Retry;
import io.github.resilience4j.retry.RetryConfig;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.IntFunction;

/** One server for one run: its retries, its circuit breaker and the pauses that it asks for. Threads may share it. */
public final class Retries {
    public static final int ATTEMPTS = 3;

    private final Allowance allowance;
    private final CircuitBreaker breaker;
    private final Retry retry;
    private long pausedUntilNanos = System.nanoTime();

    /** What a run may still spend. */
    public interface Allowance {
        Duration timeLeft();

        boolean exhausted();
    }

    /** An interruption, in a form that passes through Resilience4j. */
    public static final class Interrupted extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    /**
     * @param inARow so many failures to reach the server open the breaker
     * @param firstWait before a first retry, unless the server names one; it doubles for the second
     */
    public Retries(String name, int inARow, Duration firstWait, Allowance allowance) {
        this.allowance = allowance;
        breaker = CircuitBreaker.of(
                name,
                CircuitBreakerConfig.custom()
                        .slidingWindowSize(inARow)
                        .minimumNumberOfCalls(inARow)
                        .failureRateThreshold(100)
                        .recordResult(result -> result instanceof Ending ending
                                && ending.outcome() == Outcome.FAIL_NET
                                && ending.pause() == null)
                        .build());
        retry = Retry.of(
                name,
                RetryConfig.<Optional<Ending>>custom()
                        .maxAttempts(ATTEMPTS)
                        .retryOnException(unexpected -> false)
                        .retryOnResult(result -> result.filter(ending -> ending.next() == Ending.Next.RETRY)
                                        .isPresent()
                                && usable()
                                && !allowance.exhausted())
                        .intervalBiFunction((attempt, result) -> Math.min(
                                allowance.timeLeft().toMillis(),
                                Objects.requireNonNullElse(
                                                result.get().orElseThrow().pause(),
                                                firstWait.multipliedBy(1L << (attempt - 1)))
                                        .toMillis()))
                        .build());
    }

    /**
     * Returns the last attempt's result; empty if none was made.
     *
     * @param send makes the numbered attempt, and is empty if that may not leave
     */
    public <T> Optional<T> run(IntFunction<Optional<T>> send, Function<T, Ending> ending) {
        List<T> results = new ArrayList<>();
        retry.executeSupplier(() -> {
            Optional<T> result = ready() ? send.apply(results.size() + 1) : Optional.empty();
            result.ifPresent(results::add);
            result.map(ending).ifPresent(this::note);
            return result.map(ending);
        });
        return results.stream().reduce((earlier, later) -> later);
    }

    public boolean usable() {
        return breaker.getState() == CircuitBreaker.State.CLOSED;
    }

    public void giveUp() {
        breaker.transitionToForcedOpenState();
    }

    /** A pause holds for every request, not just the one that was told of it. */
    private boolean ready() {
        try {
            while (usable() && pauseLeftNanos() > 0 && !allowance.exhausted()) {
                TimeUnit.NANOSECONDS.sleep(pauseLeftNanos());
            }
            return usable();
        } catch (InterruptedException e) {
            throw new Interrupted();
        }
    }

    private synchronized long pauseLeftNanos() {
        return pausedUntilNanos - System.nanoTime();
    }

    private synchronized void note(Ending ending) {
        breaker.onResult(0, TimeUnit.NANOSECONDS, ending);
        Duration pause = ending.pause();
        if (pause != null && pause.compareTo(allowance.timeLeft()) >= 0) {
            giveUp();
        } else if (pause != null && pause.toNanos() > pauseLeftNanos()) {
            pausedUntilNanos = System.nanoTime() + pause.toNanos();
        }
    }
}
