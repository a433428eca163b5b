/** Words: scanning, folding, stemming and the word lists of each language. */
@NullMarked
package dreamlog.projections.language;

import org.jspecify.annotations.NullMarked;
