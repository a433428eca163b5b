/** The one door. It alone opens the log, catches up with the home and carries out the effects. */
@NullMarked
package dreamlog.pipeline.app;

import org.jspecify.annotations.NullMarked;
