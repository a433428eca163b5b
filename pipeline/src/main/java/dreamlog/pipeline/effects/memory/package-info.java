/** Carries proposals into the agent's memory and back out, through Hermes's own memory tool. */
@NullMarked
package dreamlog.pipeline.effects.memory;

import org.jspecify.annotations.NullMarked;
