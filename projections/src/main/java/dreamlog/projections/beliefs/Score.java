package dreamlog.projections.beliefs;

import dreamlog.events.FactEvent.Counters;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.settings.Settings;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * A fact's score: six signals from 0 to 1, weighted. They are calibrated for honest counts, so that with the default
 * weights a fresh fact that was confirmed on two days passes, and one confirmed on a single day does not.
 */
public record Score(
        double relevance,
        double frequency,
        double diversity,
        double recency,
        double consolidation,
        double richness,
        double total,
        int daysOld) {
    private static final List<Setting> WEIGHTS = List.of(
            Setting.RELEVANCE,
            Setting.FREQUENCY,
            Setting.QUERY_DIVERSITY,
            Setting.RECENCY,
            Setting.CONSOLIDATION,
            Setting.CONCEPTUAL_RICHNESS);
    private static final int AGE_UNKNOWN = 999;
    private static final double RECENCY_DAYS = 45;

    /** @param fades false where silence is no reason against a fact: one with evidence from before the window is then as good as new */
    static Score of(Fact fact, Support support, Settings settings, Instant now, boolean fades) {
        Counters counters = fact.counters();
        Instant updated = counters.updatedAt() == null ? fact.version().createdAt() : counters.updatedAt();
        int daysOld = updated == null
                ? AGE_UNKNOWN
                : (int) Math.max(0, Duration.between(updated, now).toDays());
        long quietDays = Math.min(
                daysOld,
                support.lastCounted()
                        .map(at -> Duration.between(at, now).toDays())
                        .orElse(Long.MAX_VALUE));
        int days = support.days();
        if (!fades
                && days > 0
                && support.counted()
                        .get(0)
                        .message()
                        .at()
                        .isBefore(now.minus(settings.days(Setting.CORROBORATION_DAYS)))) {
            quietDays = 0;
        }
        // Saying it again the same day, and the agent's own recalls, are each worth at most half a day.
        double repeats = Math.min(support.counted().size() - days, 2) / 4.0;
        double recalls = Math.min(counters.retrievals(), 3) / 6.0;
        double[] signals = {
            counters.trust() + Math.min(counters.helpful(), 3) / 10.0,
            (days + repeats + recalls) / 3,
            days / 2.0,
            StrictMath.exp(-Math.max(0, quietDays) / RECENCY_DAYS),
            (days - 1) / 2.0,
            counters.labels().tagCount() / 3.0
        };
        double total = 0;
        for (int i = 0; i < signals.length; i++) {
            signals[i] = rounded(Math.max(0, Math.min(1, signals[i])));
            total += signals[i] * settings.number(WEIGHTS.get(i));
        }
        return new Score(
                signals[0], signals[1], signals[2], signals[3], signals[4], signals[5], rounded(total), daysOld);
    }

    public static double rounded(double value) {
        return Math.round(value * 1000) / 1000.0;
    }

    public Map<String, Double> signals() {
        List<Double> values = List.of(relevance, frequency, diversity, recency, consolidation, richness);
        return byName(weight -> values.get(WEIGHTS.indexOf(weight)));
    }

    public static Map<String, Double> weights(Settings settings) {
        return byName(settings::number);
    }

    private static Map<String, Double> byName(Function<Setting, Double> value) {
        Map<String, Double> named = new LinkedHashMap<>();
        WEIGHTS.forEach(weight -> named.put(weight.key().substring("weights.".length()), value.apply(weight)));
        return named;
    }
}
