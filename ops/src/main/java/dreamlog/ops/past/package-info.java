/** The commands that look at the log: its nights, facts and events, and whether it is sound. */
@NullMarked
package dreamlog.ops.past;

import org.jspecify.annotations.NullMarked;
