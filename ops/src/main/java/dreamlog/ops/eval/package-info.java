/** Running the night's rules on a labelled file. */
@NullMarked
package dreamlog.ops.eval;

import org.jspecify.annotations.NullMarked;
