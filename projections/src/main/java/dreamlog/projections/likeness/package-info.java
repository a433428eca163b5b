/** Compares stored texts with each other: duplicates, clashes, and what memory already holds. */
@NullMarked
package dreamlog.projections.likeness;

import org.jspecify.annotations.NullMarked;
