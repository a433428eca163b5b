/** What is known now, and on what grounds, as far as one viewer may see it. */
@NullMarked
package dreamlog.projections.views;

import org.jspecify.annotations.NullMarked;
