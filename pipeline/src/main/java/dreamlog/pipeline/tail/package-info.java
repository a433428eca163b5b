/** Following the home as it changes. */
@NullMarked
package dreamlog.pipeline.tail;

import org.jspecify.annotations.NullMarked;
