package dreamlog.replay.eval;

/** How well one label was found, overall ("confirms") or in one language ("confirms/en"). */
public record Figure(String name, int truePositives, int falsePositives, int falseNegatives) {
    /** Zero when nothing was found. */
    public double precision() {
        return share(truePositives + falsePositives);
    }

    /** Zero when there was nothing to find. */
    public double recall() {
        return share(truePositives + falseNegatives);
    }

    private double share(int total) {
        return total == 0 ? 0 : (double) truePositives / total;
    }
}
