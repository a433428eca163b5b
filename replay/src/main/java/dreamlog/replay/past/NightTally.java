package dreamlog.replay.past;

import dreamlog.events.Finding.Mention;
import dreamlog.projections.ledger.Night;
import java.util.List;

/** A night, with the pairs of a message and a fact that it was the first to read as each kind, or to veto.
 * It also has the facts that the reader learned since the night before, by our id. */
public record NightTally(
        Night night,
        List<Mention> confirmations,
        List<Mention> contradictions,
        List<Mention> vetoes,
        int readInShadow,
        List<Long> learned) {}
