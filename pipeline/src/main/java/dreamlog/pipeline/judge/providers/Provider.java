package dreamlog.pipeline.judge.providers;

import dreamlog.pipeline.models.Ending;
import java.time.Duration;
import java.util.Optional;

/** A model that can be asked about a pair. It is called from several threads. */
public interface Provider {
    /** As reports and the log name it. */
    String name();

    /** The model that is asked for. With the name, it decides which cached verdicts are this provider's. */
    String model();

    /** One attempt, which ends within the limit. A failure is a reply too. */
    Reply ask(Question question, Duration limit);

    /** Whether it runs on this machine, where it is free, slower, and gains nothing from being asked in parallel. */
    default boolean local() {
        return true;
    }

    /** Whether it needs a key that was not found. */
    default boolean lacksKey() {
        return false;
    }

    /** Called once, before a night's first question. Says why none may be asked. */
    default Optional<Ending> objection(Duration limit) {
        return Optional.empty();
    }
}
