/** Replies to {@code /dream} and to the agent's tool, within what the asker may see and decide. */
@NullMarked
package dreamlog.pipeline.chat;

import org.jspecify.annotations.NullMarked;
