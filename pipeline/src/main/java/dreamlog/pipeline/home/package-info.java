/** A Hermes home: where its files are, and how to read the ones that people edit. */
@NullMarked
package dreamlog.pipeline.home;

import org.jspecify.annotations.NullMarked;
