/** What one fact is like: how long it holds, and whether it describes a person. */
@NullMarked
package dreamlog.projections.traits;

import org.jspecify.annotations.NullMarked;
