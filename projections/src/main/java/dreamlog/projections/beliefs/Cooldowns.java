package dreamlog.projections.beliefs;

import dreamlog.projections.ledger.Holdings;
import dreamlog.projections.ledger.Reported;
import java.time.Duration;
import java.time.Instant;

/** Cooldowns. */
public final class Cooldowns {
    /** A job fires a little earlier or later from night to night, and an hour off when clocks change. */
    private static final Duration SLACK = Duration.ofMinutes(90);

    private Cooldowns() {}

    public static boolean holds(Holdings held, String bucket, String key, Duration cooldown) {
        return held.reported()
                .shownAt(bucket, key)
                .filter(at -> goesOn(held, at, cooldown))
                .isPresent();
    }

    /** What was shown under a clock that ran ahead would otherwise rest until the real time caught up. */
    public static boolean goesOn(Holdings held, Instant shownAt, Duration cooldown) {
        return within(held, shownAt, cooldown) && !inTheFuture(held, shownAt);
    }

    public static boolean inTheFuture(Holdings held, Instant at) {
        return at.isAfter(held.now().plus(Reported.CLOCK_PLAY));
    }

    public static boolean within(Holdings held, Instant since, Duration cooldown) {
        return !cooldown.isZero() && held.now().plus(SLACK).isBefore(since.plus(cooldown));
    }
}
