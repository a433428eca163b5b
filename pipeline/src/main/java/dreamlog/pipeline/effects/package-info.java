/** Carries out what has been approved: fixes, objections, forgets, and then memory and recall. */
@NullMarked
package dreamlog.pipeline.effects;

import org.jspecify.annotations.NullMarked;
