/** Reads the exports of other assistants, and lists of what they remember. Nothing here touches the log. */
@NullMarked
package dreamlog.pipeline.sources.exports;

import org.jspecify.annotations.NullMarked;
