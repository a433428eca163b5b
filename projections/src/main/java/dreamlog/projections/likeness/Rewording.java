package dreamlog.projections.likeness;

/** Keeps a rejected fact silent when it is extracted again in other words. */
public final class Rewording {
    private static final double OF_THE_FACT = 0.62;
    private static final double OF_THE_REJECTED = 0.75;
    private static final int FOUR_WORDS = 8;

    private Rewording() {}

    /** Rejecting an old price, name or polarity does not silence the new one. */
    public static boolean of(Wording rejected, Wording fact) {
        int shared = fact.sharedWeight(rejected);
        if (shared < FOUR_WORDS) {
            // In so short a text every word counts.
            return shared == fact.weight
                    && shared == rejected.weight
                    && DuplicateRule.compare(rejected, fact, 1).isPresent();
        }
        return (shared >= OF_THE_FACT * fact.weight || shared >= OF_THE_REJECTED * rejected.weight)
                && !Wording.any(
                        fact.missingFrom(rejected),
                        term -> term.number() && Wording.any(rejected.missingFrom(fact), Term::number))
                && !Substitution.ofAValue(rejected, fact)
                && !Disagreement.differs(rejected, fact)
                && !RoleSwap.between(rejected, fact);
    }
}
