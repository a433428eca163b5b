package dreamlog.projections.deciding;

import dreamlog.projections.ledger.NightInput;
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
                .filter(at -> within(input, at, cooldown))
                .isPresent();
    }

    static boolean within(NightInput input, Instant since, Duration cooldown) {
        return !cooldown.isZero() && input.now().plus(SLACK).isBefore(since.plus(cooldown));
    }
}
