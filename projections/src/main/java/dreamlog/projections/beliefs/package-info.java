/** Where each fact and entry stands, on all the evidence that there has ever been. It sees no text. */
@NullMarked
package dreamlog.projections.beliefs;

import org.jspecify.annotations.NullMarked;
