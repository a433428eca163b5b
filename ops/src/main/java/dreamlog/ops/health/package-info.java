/** Says whether a home works. Nothing here writes or sends. */
@NullMarked
package dreamlog.ops.health;

import org.jspecify.annotations.NullMarked;
