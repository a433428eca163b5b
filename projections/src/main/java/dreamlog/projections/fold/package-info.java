/** What the folds share. */
@NullMarked
package dreamlog.projections.fold;

import org.jspecify.annotations.NullMarked;
