/** The entry point: the one package that knows every command. */
@NullMarked
package dreamlog.ops.main;

import org.jspecify.annotations.NullMarked;
