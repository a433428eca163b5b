/** A month in the life of a made-up household, played through the real pipeline. */
@NullMarked
package dreamlog.ops.demo;

import org.jspecify.annotations.NullMarked;
