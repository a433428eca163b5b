/** The commands that bring the log and the derived files up to date: a night, the cron jobs' gates, and the tail. */
@NullMarked
package dreamlog.ops.night;

import org.jspecify.annotations.NullMarked;
