/** Catching up with Hermes's {@code state.db}. */
@NullMarked
package dreamlog.pipeline.sources.chats;

import org.jspecify.annotations.NullMarked;
