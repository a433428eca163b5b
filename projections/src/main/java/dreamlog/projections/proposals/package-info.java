/** What an answer does to a proposal. */
@NullMarked
package dreamlog.projections.proposals;

import org.jspecify.annotations.NullMarked;
