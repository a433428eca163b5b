/** The rules that say whether a message confirms, contradicts or is unrelated to a claim. */
@NullMarked
package dreamlog.projections.confirmations;

import org.jspecify.annotations.NullMarked;
