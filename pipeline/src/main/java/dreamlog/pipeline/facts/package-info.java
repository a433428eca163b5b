/** Catching up with the fact stores: holographic's, per-chat ones, and exports. */
@NullMarked
package dreamlog.pipeline.facts;

import org.jspecify.annotations.NullMarked;
