/** What a person can have done, whether from the command line, the page or the chat. Each call takes its own turn to write. */
@NullMarked
package dreamlog.pipeline.actions;

import org.jspecify.annotations.NullMarked;
