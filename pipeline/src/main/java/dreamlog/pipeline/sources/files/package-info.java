/** Catching up with the home's plain files: settings, memory and the approval queue. */
@NullMarked
package dreamlog.pipeline.sources.files;

import org.jspecify.annotations.NullMarked;
