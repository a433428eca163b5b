/** Forgetting: a request, a compensating purge, destroyed keys, and clean files. */
@NullMarked
package dreamlog.pipeline.forget;

import org.jspecify.annotations.NullMarked;
