/** The command behind {@code /dream}. */
@NullMarked
package dreamlog.ops.chat;

import org.jspecify.annotations.NullMarked;
