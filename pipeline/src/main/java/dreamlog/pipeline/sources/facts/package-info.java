/** Catching up with the fact stores: holographic's, per-chat ones, and exports. */
@NullMarked
package dreamlog.pipeline.sources.facts;

import org.jspecify.annotations.NullMarked;
