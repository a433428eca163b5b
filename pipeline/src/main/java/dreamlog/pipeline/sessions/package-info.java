/** Catching up with Hermes's {@code state.db}. */
@NullMarked
package dreamlog.pipeline.sessions;

import org.jspecify.annotations.NullMarked;
