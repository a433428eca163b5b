/** The language side of the model reader: what of a message is sent, and how an answer is parsed and checked. */
@NullMarked
package dreamlog.projections.reading.model;

import org.jspecify.annotations.NullMarked;
