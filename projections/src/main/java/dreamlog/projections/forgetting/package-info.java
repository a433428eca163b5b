/** Which texts a forget must erase. */
@NullMarked
package dreamlog.projections.forgetting;

import org.jspecify.annotations.NullMarked;
