/** The command line: what every command shares. */
@NullMarked
package dreamlog.ops.cli;

import org.jspecify.annotations.NullMarked;
