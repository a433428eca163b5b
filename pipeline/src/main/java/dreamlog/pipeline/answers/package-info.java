/** What people tell us: answers to merge questions, and the reject list. */
@NullMarked
package dreamlog.pipeline.answers;

import org.jspecify.annotations.NullMarked;
