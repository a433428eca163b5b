package dreamlog.projections.deciding;

import dreamlog.projections.ledger.NightInput;
import dreamlog.projections.ledger.Standing;
import java.time.Duration;
import java.time.Instant;

/** Cooldowns. */
final class Rest {
    /** A job fires a little earlier or later from night to night, and an hour off when clocks change. */
    private static final Duration SLACK = Duration.ofMinutes(90);

    private Rest() {}

    static boolean holds(NightInput input, String bucket, String key, Duration cooldown) {
        return input.standing()
                .shownAt(bucket, key)
                .filter(at -> goesOn(input, at, cooldown))
                .isPresent();
    }

    /** What was shown under a clock that ran ahead would otherwise rest until the real time caught up. */
    static boolean goesOn(NightInput input, Instant shownAt, Duration cooldown) {
        return within(input, shownAt, cooldown) && !inTheFuture(input, shownAt);
    }

    static boolean inTheFuture(NightInput input, Instant at) {
        return at.isAfter(input.now().plus(Standing.CLOCK_PLAY));
    }

    static boolean within(NightInput input, Instant since, Duration cooldown) {
        return !cooldown.isZero() && input.now().plus(SLACK).isBefore(since.plus(cooldown));
    }
}
