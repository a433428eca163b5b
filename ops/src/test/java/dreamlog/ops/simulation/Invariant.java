package dreamlog.ops.simulation;

import dreamlog.pipeline.app.NightRun;

/** A promise of Dreamlog's, checked while a simulation runs. A broken one throws an {@link AssertionError}. */
interface Invariant {
    /** A night has returned its result. It is disturbed if another command ran in its midst. */
    default void afterNight(NightRun.Result night, boolean disturbed) {}

    /** Any command has ended, in a crash or not. */
    default void afterCommand() {}

    /** A repair has left the nights up to this one. */
    default void afterRepair(int lastNight) {}

    /** The costly checks, just after a night: now and then, and at the end. */
    default void inDepth() {}
}
