/** The way into Hermes's own code: its memory tool and its model. */
@NullMarked
package dreamlog.pipeline.bridge;

import org.jspecify.annotations.NullMarked;
