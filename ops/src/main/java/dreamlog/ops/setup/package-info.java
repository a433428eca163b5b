/** The commands that install Dreamlog into a home, take it out, and say whether it works. */
@NullMarked
package dreamlog.ops.setup;

import org.jspecify.annotations.NullMarked;
