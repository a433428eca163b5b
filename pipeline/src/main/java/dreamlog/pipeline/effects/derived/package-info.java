/** The files that we derive from the log: the report, the proposals and the diary. All can be deleted and rebuilt. */
@NullMarked
package dreamlog.pipeline.effects.derived;

import org.jspecify.annotations.NullMarked;
