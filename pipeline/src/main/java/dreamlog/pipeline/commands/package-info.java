/** What a person can have done: answer, object, reject, forget. Each is a {@link dreamlog.pipeline.journal.Command}. */
@NullMarked
package dreamlog.pipeline.commands;

import org.jspecify.annotations.NullMarked;
