package dreamlog.ops.simulation;

import dreamlog.pipeline.home.Reporter;

/** What other processes do in the midst of a night, at one of the times when it does not hold the turn to write. */
record Interlude(When when, Runnable meanwhile) implements Reporter {
    enum When {
        BEFORE_READING,
        AFTER_READING,
        WHILE_THE_JUDGE_IS_ASKED
    }

    @Override
    public void progress(String work, long done, long total) {
        if (work.equals("Reading") && when == (done == total ? When.AFTER_READING : When.BEFORE_READING)) {
            meanwhile.run();
        }
    }

    @Override
    public void warn(String message) {
        // Outages are expected, and the invariants judge their effects.
    }
}
