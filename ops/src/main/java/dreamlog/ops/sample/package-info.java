/** Made-up Hermes homes, for the demo, the benchmarks and tests. */
@NullMarked
package dreamlog.ops.sample;

import org.jspecify.annotations.NullMarked;
