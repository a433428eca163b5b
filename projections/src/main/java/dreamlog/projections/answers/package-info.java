/** What an answer does to a proposal. */
@NullMarked
package dreamlog.projections.answers;

import org.jspecify.annotations.NullMarked;
