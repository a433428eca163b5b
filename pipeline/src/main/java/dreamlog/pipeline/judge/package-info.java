/** The optional judge: which pairs may leave, asking about them within the caps, and recording it all. */
@NullMarked
package dreamlog.pipeline.judge;

import org.jspecify.annotations.NullMarked;
