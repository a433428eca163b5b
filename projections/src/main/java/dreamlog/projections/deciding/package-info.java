/** The second step of a night: findings, counters, verdicts, answers and settings become decisions. It sees no text. */
@NullMarked
package dreamlog.projections.deciding;

import org.jspecify.annotations.NullMarked;
