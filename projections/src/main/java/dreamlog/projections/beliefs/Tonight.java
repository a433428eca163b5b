package dreamlog.projections.beliefs;

import dreamlog.projections.ledger.NightInput;
import dreamlog.projections.settings.Settings;
import java.time.Duration;

/**
 * What a night decides from.
 *
 * @param lately the beliefs from the report's window alone
 */
public record Tonight(NightInput input, Beliefs beliefs, Beliefs lately) {
    /** We notice a new entry only at the next catch-up, so the message behind it may be this much older. */
    public static final Duration NOTICED_WITHIN = Duration.ofDays(1);

    public Findings findings() {
        return beliefs.findings();
    }

    public Settings settings() {
        return input.settings();
    }
}
