/** Bringing in a person's history with another assistant, and taking it back. */
@NullMarked
package dreamlog.pipeline.imports;

import org.jspecify.annotations.NullMarked;
