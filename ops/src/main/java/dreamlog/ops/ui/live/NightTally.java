package dreamlog.ops.ui.live;

import dreamlog.projections.ledger.Night;

/** A night, with how many pairs of a message and a fact it was the first to read as each kind, or to veto. */
public record NightTally(Night night, int confirmations, int contradictions, int vetoes) {}
