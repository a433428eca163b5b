/** Names and things that people keep bringing up and that no fact covers. */
@NullMarked
package dreamlog.projections.themes;

import org.jspecify.annotations.NullMarked;
