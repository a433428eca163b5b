/** Decides a night: the sections of the reference's report, and through the plan its proposals. It sees no text. */
@NullMarked
package dreamlog.projections.report.deciding;

import org.jspecify.annotations.NullMarked;
