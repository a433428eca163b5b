/** The accounts that have spoken, and the people behind them. */
@NullMarked
package dreamlog.projections.people;

import org.jspecify.annotations.NullMarked;
