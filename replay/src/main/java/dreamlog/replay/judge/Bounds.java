package dreamlog.replay.judge;

import org.apache.commons.statistics.distribution.BetaDistribution;

/** Exact one-sided 95% Clopper-Pearson bounds on a share, from {@code k} cases in {@code n}. */
final class Bounds {
    private static final double LEVEL = 0.95;

    private Bounds() {}

    static double upper(int k, int n) {
        return k == n ? 1 : BetaDistribution.of(k + 1, n - k).inverseCumulativeProbability(LEVEL);
    }

    static double lower(int k, int n) {
        return k == 0 ? 0 : BetaDistribution.of(k, n - k + 1).inverseCumulativeProbability(1 - LEVEL);
    }

    /** How many more trials without a new case bring the upper bound down to the limit. */
    static int trialsMissing(int k, int n, double limit) {
        int more = 0;
        while (upper(k, n + more) > limit) {
            more++;
        }
        return more;
    }
}
