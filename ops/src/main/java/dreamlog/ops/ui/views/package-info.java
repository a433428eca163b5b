/** What each view of the page shows, as JSON. */
@NullMarked
package dreamlog.ops.ui.views;

import org.jspecify.annotations.NullMarked;
