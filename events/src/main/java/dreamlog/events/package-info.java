/** The events of log format 1. None holds a person's text: each refers to sealed text by its id. */
@NullMarked
package dreamlog.events;

import org.jspecify.annotations.NullMarked;
