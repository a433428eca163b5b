/** Catching up with the whole home, and running a night. */
@NullMarked
package dreamlog.pipeline.night;

import org.jspecify.annotations.NullMarked;
