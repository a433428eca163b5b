/** HTTP on loopback: who is let in, and how files and answers leave. */
@NullMarked
package dreamlog.ops.ui.server;

import org.jspecify.annotations.NullMarked;
