/** Keeps secrets and planted instructions out of everything that a night quotes. */
@NullMarked
package dreamlog.projections.screen;

import org.jspecify.annotations.NullMarked;
