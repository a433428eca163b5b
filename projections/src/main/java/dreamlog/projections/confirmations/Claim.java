package dreamlog.projections.confirmations;

/**
 * Something that memory holds to be true.
 *
 * @param stored true for a live fact of the store, which define the household words; false for a
 *     memory-file entry or a merged copy
 */
public record Claim(String text, boolean stored) {}
