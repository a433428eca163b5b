/** What the agent is told beside the memory files. */
@NullMarked
package dreamlog.projections.telling;

import org.jspecify.annotations.NullMarked;
