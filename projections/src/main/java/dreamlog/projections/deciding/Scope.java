package dreamlog.projections.deciding;

import dreamlog.events.PersonEvent.FactCorrected;
import dreamlog.events.Saying;
import dreamlog.projections.audience.Sight;
import dreamlog.projections.ledger.Fact;
import org.jspecify.annotations.Nullable;

/**
 * Which evidence a belief is formed from.
 *
 * @param windowed whether only that of the report's windows
 * @param sight whether only what one chat may see; null for all
 */
record Scope(boolean windowed, @Nullable Sight sight) {
    static final Scope ALL = new Scope(false, null);

    boolean hears(Saying said) {
        return sight == null || sight.viewer().hears(said);
    }

    boolean hears(FactCorrected correction) {
        return sight == null
                || correction.voices().stream().anyMatch(voice -> sight.viewer().hears(voice, correction.at()));
    }

    boolean sees(Fact fact) {
        return sight == null || sight.sees(fact);
    }
}
