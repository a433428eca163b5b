/** What the judge sent, and the way from shadow to veto: a blind sample, its labels and their score. */
@NullMarked
package dreamlog.replay.judge;

import org.jspecify.annotations.NullMarked;
