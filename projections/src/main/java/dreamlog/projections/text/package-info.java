/** Cutting and hashing text, with no knowledge of any language. */
@NullMarked
package dreamlog.projections.text;

import org.jspecify.annotations.NullMarked;
