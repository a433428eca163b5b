package dreamlog.projections.ledger;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How the last nights with a judge went, one entry a date. One good night between bad ones is no recovery; two are.
 *
 * @param alertedAt when the agent was last told, which a recovery does not clear
 */
public record Health(List<Day> days, @Nullable Instant alertedAt) {
    public static final Health NEW = new Health(List.of(), null);

    private static final int DAYS_KEPT = 30;
    private static final int ALERT_FROM = 3;
    private static final Duration BETWEEN_ALERTS = Duration.ofDays(7);

    /** A date, and why its night was degraded; null if it was not. */
    public record Day(LocalDate date, @Nullable String degraded) {}

    /** With tonight added, in the place of an earlier night of the same date. */
    public Health after(LocalDate date, Instant now, @Nullable String degraded) {
        return new Health(with(date, degraded), alertNights(date, now, degraded) > 0 ? now : alertedAt);
    }

    /** How many degraded nights an alert should name if tonight goes like this; 0 if none is due. */
    public int alertNights(LocalDate date, Instant now, @Nullable String degraded) {
        int count = count(with(date, degraded));
        boolean rested = alertedAt == null || !now.isBefore(alertedAt.plus(BETWEEN_ALERTS));
        return degraded != null && count >= ALERT_FROM && rested ? count : 0;
    }

    private List<Day> with(LocalDate date, @Nullable String degraded) {
        List<Day> all = Stream.concat(
                        days.stream().filter(day -> !day.date().equals(date)), Stream.of(new Day(date, degraded)))
                .sorted(Comparator.comparing(Day::date))
                .toList();
        return List.copyOf(all.subList(Math.max(0, all.size() - DAYS_KEPT), all.size()));
    }

    private static int count(List<Day> days) {
        int count = 0;
        boolean healthyBefore = true;
        for (Day day : days) {
            if (day.degraded() != null) {
                count++;
            } else if (healthyBefore) {
                count = 0;
            }
            healthyBefore = day.degraded() == null;
        }
        return count;
    }
}
