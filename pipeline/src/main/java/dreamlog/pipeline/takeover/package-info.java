/** Imports the state files of hermes-dreaming, and keeps forgotten text out of them. */
@NullMarked
package dreamlog.pipeline.takeover;

import org.jspecify.annotations.NullMarked;
