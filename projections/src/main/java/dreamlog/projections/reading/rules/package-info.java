/** The first step of a night: the language rules turn texts into findings, which hold only ids and spans. */
@NullMarked
package dreamlog.projections.reading.rules;

import org.jspecify.annotations.NullMarked;
