/** Which texts a forget must erase. */
@NullMarked
package dreamlog.projections.forget;

import org.jspecify.annotations.NullMarked;
