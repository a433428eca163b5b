package dreamlog.pipeline.judge;

import dreamlog.events.NightEvent.NightJudged;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.journal.Journal;
import dreamlog.projections.beliefs.Findings;
import dreamlog.projections.ledger.NightInput;

/** Asks a model about the counted pairs. It is made only when the judge is on, and its failure never fails the night. */
public interface Judge {
    /** Called without the turn to write; it takes that briefly for each event of its own. */
    NightJudged judge(Context context, Journal journal, NightInput input, Findings findings);
}
