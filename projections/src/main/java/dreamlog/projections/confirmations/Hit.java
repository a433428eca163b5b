package dreamlog.projections.confirmations;

/** A word of a message that matches a keyword, and whom it is said of. */
record Hit(Keyword keyword, int token, Keyword.Match match, Subjects.Who who, boolean owned) {
    double weight() {
        return keyword.rarity() * match.share;
    }

    boolean isSameWord() {
        return match == Keyword.Match.SAME && keyword.isWord();
    }

    boolean isAnchor() {
        return match == Keyword.Match.SAME && keyword.rank() == Keyword.Rank.ANCHOR;
    }

    boolean isOf(Keyword other) {
        return keyword.position() == other.position();
    }
}
