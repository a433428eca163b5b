/** The report, the diary and the agent's payload, cut from whatever text still exists. It never tokenises or screens. */
@NullMarked
package dreamlog.projections.report.rendering;

import org.jspecify.annotations.NullMarked;
