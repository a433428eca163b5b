/** What people have said, without its text. */
@NullMarked
package dreamlog.projections.messages;

import org.jspecify.annotations.NullMarked;
