package dreamlog.projections.ledger;

import dreamlog.events.Decisions;
import dreamlog.events.NightEvent.NightJudged;
import dreamlog.events.NightEvent.NightOpened;
import java.time.LocalDate;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * A night that closed. With the texts, this is all that rendering needs.
 *
 * @param judged null when the judge was off
 */
public record Night(NightOpened opened, @Nullable NightJudged judged, Decisions decisions) {
    public int number() {
        return opened.night();
    }

    public LocalDate date() {
        return LocalDate.ofInstant(opened.at(), ZoneId.of(opened.zone()));
    }
}
