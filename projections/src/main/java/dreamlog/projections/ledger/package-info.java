/** The state that the events add up to. It holds ids, times and counts, never text. */
@NullMarked
package dreamlog.projections.ledger;

import org.jspecify.annotations.NullMarked;
