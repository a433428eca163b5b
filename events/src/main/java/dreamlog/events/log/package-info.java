/** The log on disk: chained records in a Chronicle queue, and the keys that unseal their texts. */
@NullMarked
package dreamlog.events.log;

import org.jspecify.annotations.NullMarked;
