/** The models that can be asked: their addresses, keys, request bodies and answers. */
@NullMarked
package dreamlog.pipeline.judge.providers;

import org.jspecify.annotations.NullMarked;
