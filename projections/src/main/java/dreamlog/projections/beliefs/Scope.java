package dreamlog.projections.beliefs;

import dreamlog.events.PersonEvent.FactCorrected;
import dreamlog.events.Saying;
import dreamlog.projections.audience.Visibility;
import dreamlog.projections.facts.Fact;
import org.jspecify.annotations.Nullable;

/**
 * Which evidence a belief is formed from.
 *
 * @param windowed whether only that of the report's windows
 * @param visibility whether only what one chat may see; null for all
 */
record Scope(boolean windowed, @Nullable Visibility visibility) {
    static final Scope ALL = new Scope(false, null);

    boolean hears(Saying said) {
        return visibility == null || visibility.viewer().hears(said);
    }

    boolean hears(FactCorrected correction) {
        return visibility == null
                || correction.voices().stream()
                        .anyMatch(voice -> visibility.viewer().hears(voice, correction.at()));
    }

    boolean sees(Fact fact) {
        return visibility == null || visibility.sees(fact);
    }
}
