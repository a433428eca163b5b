/** The log together with its fold, for commands that append. */
@NullMarked
package dreamlog.pipeline.journal;

import org.jspecify.annotations.NullMarked;
