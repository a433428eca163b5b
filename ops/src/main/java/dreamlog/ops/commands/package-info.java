/** The commands that run nights, read the past, and take people's decisions. */
@NullMarked
package dreamlog.ops.commands;

import org.jspecify.annotations.NullMarked;
