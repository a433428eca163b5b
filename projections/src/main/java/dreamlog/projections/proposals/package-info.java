/** The numbered proposals and their lifecycle. */
@NullMarked
package dreamlog.projections.proposals;

import org.jspecify.annotations.NullMarked;
