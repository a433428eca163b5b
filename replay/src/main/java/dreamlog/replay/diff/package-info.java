/** Deciding past nights again another way: shadow against veto, or under other settings. */
@NullMarked
package dreamlog.replay.diff;

import org.jspecify.annotations.NullMarked;
