/** Turns beliefs into proposals for memory. It sees no text. */
@NullMarked
package dreamlog.projections.plan;

import org.jspecify.annotations.NullMarked;
