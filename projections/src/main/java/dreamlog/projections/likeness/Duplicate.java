package dreamlog.projections.likeness;

import dreamlog.projections.language.Range;
import java.util.List;

/**
 * Two texts that say the same.
 *
 * @param containment the share of the shorter text's content that the other holds
 * @param twins they differ only in small words, inflections and listed synonyms
 * @param richerSide -1 for a, 1 for b, 0 for neither: more numbers and names, then more words
 */
public record Duplicate(double containment, boolean twins, int richerSide, List<Range> onlyInA, List<Range> onlyInB) {}
