package dreamlog.projections.confirmations;

/** What a message does to a claim. */
public enum Stance {
    CONFIRMS,
    CONTRADICTS,
    UNRELATED
}
