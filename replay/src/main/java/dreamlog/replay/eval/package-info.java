/** Runs the rules of a night on labelled rows and scores them. */
@NullMarked
package dreamlog.replay.eval;

import org.jspecify.annotations.NullMarked;
