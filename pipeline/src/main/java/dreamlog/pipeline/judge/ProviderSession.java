package dreamlog.pipeline.judge;

import dreamlog.events.JudgeEvent.Opinion;
import dreamlog.pipeline.judge.providers.Provider;
import dreamlog.pipeline.judge.providers.Reply;
import dreamlog.pipeline.models.Ending;
import dreamlog.pipeline.models.Outcome;
import dreamlog.pipeline.models.Retries;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Semaphore;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * One provider for one night: whether it may be asked, and how many pairs at once.
 *
 * <pre>
 * open --no key, no credit, a refused request-->  off: it needs a person
 * open --failures in a row, too long a pause-->   broken: it may well be back tomorrow
 * </pre>
 */
final class ProviderSession {

    private static final int IN_PARALLEL = 4;

    private final Provider provider;
    private final Budget budget;
    private final JudgeTimes times;
    private final Retries retries;

    /** One pair at a time until the provider has answered, so that a bad key or a high price costs a single call. */
    private final Semaphore room = new Semaphore(1, true);

    private final Map<String, Integer> outcomes = new TreeMap<>();
    private volatile boolean off;
    private boolean greeted;
    private boolean proven;
    private boolean suspect;

    private @Nullable Ending lastFailure;

    ProviderSession(Provider provider, Budget budget, JudgeTimes times) {
        this.provider = provider;
        this.budget = budget;
        this.times = times;
        // A local attempt may hang four times as long, so fewer must be enough to leave time for the next provider.
        retries =
                new Retries(provider.name(), (provider.local() ? 1 : 2) * Retries.ATTEMPTS, times.firstRetry(), budget);
        if (provider.lacksKey()) {
            conclude(new Ending(Outcome.NO_KEY, Ending.Next.OFF));
        }
    }

    /** Puts one pair to the provider. {@code send} makes the numbered attempt, and is empty if that may not leave. */
    Optional<Opinion> ask(IntFunction<Optional<Reply>> send) throws InterruptedException {
        room.acquire();
        try {
            greet();
            Optional<Reply> last = retries.run(send, Reply::ending);
            last.map(Reply::ending).ifPresent(this::conclude);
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
                retries.giveUp();
            });
        }
    }

    private synchronized void conclude(Ending ending) {
        outcomes.merge(ending.outcome().code(), 1, Integer::sum);
        boolean repeatable = ending.next() == Ending.Next.OFF_IF_REPEATED;
        if (ending.next() == Ending.Next.OFF || (repeatable && suspect)) {
            off = true;
            retries.giveUp();
        }
        suspect = repeatable;
        if (ending.outcome() != Outcome.OK) {
            lastFailure = ending;
        } else if (!proven && !provider.local()) {
            proven = true;
            room.release(IN_PARALLEL - 1);
        }
    }

    Duration attemptLimit() {
        return Collections.min(
                List.of(provider.local() ? times.localAttempt() : times.cloudAttempt(), budget.timeLeft()));
    }

    boolean open() {
        return retries.usable();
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
