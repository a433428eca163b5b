/** Past nights, from the log alone. */
@NullMarked
package dreamlog.replay.past;

import org.jspecify.annotations.NullMarked;
