/** Handing new messages to the agent, so that it extracts facts from them. */
@NullMarked
package dreamlog.pipeline.extraction;

import org.jspecify.annotations.NullMarked;
