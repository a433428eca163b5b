/** The {@code judge} commands: what was sent, and the way from shadow to veto. */
@NullMarked
package dreamlog.ops.judge;

import org.jspecify.annotations.NullMarked;
