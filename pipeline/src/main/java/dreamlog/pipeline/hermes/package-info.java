/** The way into Hermes's own code: its memory tool and its model. */
@NullMarked
package dreamlog.pipeline.hermes;

import org.jspecify.annotations.NullMarked;
