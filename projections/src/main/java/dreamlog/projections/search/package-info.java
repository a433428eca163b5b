/** Finds texts by their words, in any inflection. */
@NullMarked
package dreamlog.projections.search;

import org.jspecify.annotations.NullMarked;
