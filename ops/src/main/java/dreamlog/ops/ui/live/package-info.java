/** Following the log while the page is open. */
@NullMarked
package dreamlog.ops.ui.live;

import org.jspecify.annotations.NullMarked;
