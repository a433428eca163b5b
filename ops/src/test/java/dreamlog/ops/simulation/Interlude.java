package dreamlog.ops.simulation;

import dreamlog.pipeline.home.Reporter;

/**
 * Runs something in the midst of a night, when the night reports on its reading.
 *
 * @param afterReading whether it falls between reading and judging, rather than between opening and reading
 */
record Interlude(boolean afterReading, Runnable meanwhile) implements Reporter {
    @Override
    public void progress(String work, long done, long total) {
        if (work.equals("Reading") && afterReading == (done == total)) {
            meanwhile.run();
        }
    }

    @Override
    public void warn(String message) {
        // Outages are expected, and the invariants judge their effects.
    }
}
