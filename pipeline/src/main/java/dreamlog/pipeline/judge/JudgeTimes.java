package dreamlog.pipeline.judge;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The judge's times.
 *
 * @param night how long all asking may take
 * @param firstRetry the wait before a first retry, unless the provider names one; it doubles for the second
 */
public record JudgeTimes(Duration night, Duration cloudAttempt, Duration localAttempt, Duration firstRetry) {
    public static final JudgeTimes USUAL = new JudgeTimes(
            Duration.ofSeconds(120), Duration.ofSeconds(5), Duration.ofSeconds(20), Duration.ofMillis(500));

    /** What the rest of the night is left before the gate's deadline. */
    private static final Duration RESERVE = Duration.ofSeconds(90);

    /** The deadline is by the wall clock, whatever time the night itself is run for. */
    Duration allowed(@Nullable Instant deadline) {
        return deadline == null
                ? night
                : Collections.max(List.of(
                        Duration.ZERO,
                        Collections.min(List.of(
                                night, Duration.between(Instant.now(), deadline).minus(RESERVE)))));
    }
}
