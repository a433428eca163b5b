/** The facts of every source, who told them, and what people have set right. */
@NullMarked
package dreamlog.projections.facts;

import org.jspecify.annotations.NullMarked;
