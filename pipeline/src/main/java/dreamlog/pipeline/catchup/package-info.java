/** Brings the log up to date with every source of the home, in the order that forgets need. */
@NullMarked
package dreamlog.pipeline.catchup;

import org.jspecify.annotations.NullMarked;
