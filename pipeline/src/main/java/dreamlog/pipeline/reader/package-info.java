/** The reader: the owner's model reads the chats, and only what passes our checks is recorded. */
@NullMarked
package dreamlog.pipeline.reader;

import org.jspecify.annotations.NullMarked;
