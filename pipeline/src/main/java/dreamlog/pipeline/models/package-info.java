/** Calling a model over HTTP, whatever it is asked: the request, what a refusal means, and when to try again. */
@NullMarked
package dreamlog.pipeline.models;

import org.jspecify.annotations.NullMarked;
