/** Made-up homes of known shapes, and what whole processes cost on them. */
@NullMarked
package dreamlog.ops.bench;

import org.jspecify.annotations.NullMarked;
