/** The commands of the reader and of what it has learned. */
@NullMarked
package dreamlog.ops.reader;

import org.jspecify.annotations.NullMarked;
