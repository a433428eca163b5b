/** The third step of a night: decisions and the texts that still exist become the report and the diary. It only slices and formats. */
@NullMarked
package dreamlog.projections.rendering;

import org.jspecify.annotations.NullMarked;
