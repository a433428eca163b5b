/** Puts the program, its gates, its skill and its jobs into a Hermes home, and takes them out again. */
@NullMarked
package dreamlog.ops.install;

import org.jspecify.annotations.NullMarked;
