/** Why a fact stood where it did on a night. */
@NullMarked
package dreamlog.replay.explain;

import org.jspecify.annotations.NullMarked;
