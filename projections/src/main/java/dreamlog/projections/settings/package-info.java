/** Every setting with its default and what it allows, and the rules of trust that follow from them. */
@NullMarked
package dreamlog.projections.settings;

import org.jspecify.annotations.NullMarked;
