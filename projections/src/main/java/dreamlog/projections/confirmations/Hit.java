package dreamlog.projections.confirmations;

/** A word of a message that matches a term, and whom it is said of. */
record Hit(Term term, int token, Term.Match match, Subjects.Who who, boolean owned) {
    double weight() {
        return term.rank().weight * match.share;
    }

    boolean isSameWord() {
        return match == Term.Match.SAME && term.isWord();
    }

    boolean isAnchor() {
        return match == Term.Match.SAME && term.rank() == Term.Rank.ANCHOR;
    }
}
