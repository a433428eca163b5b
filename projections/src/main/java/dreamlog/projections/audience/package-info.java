/** Who may see what. The memory files are in the prompt of every chat, so each fact has an audience. */
@NullMarked
package dreamlog.projections.audience;

import org.jspecify.annotations.NullMarked;
