/** The commands by which a person answers: a merge question, a rejection, a forget. */
@NullMarked
package dreamlog.ops.answers;

import org.jspecify.annotations.NullMarked;
