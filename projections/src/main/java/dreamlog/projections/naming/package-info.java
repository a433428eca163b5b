/** What people are called, and how their own words read with that name in the place of "I". */
@NullMarked
package dreamlog.projections.naming;

import org.jspecify.annotations.NullMarked;
