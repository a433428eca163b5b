/** Checking that the log is what was written, and that each night follows from it. */
@NullMarked
package dreamlog.replay.audit;

import org.jspecify.annotations.NullMarked;
