package dreamlog.replay.past;

import dreamlog.events.Finding;
import dreamlog.projections.beliefs.Assessment;
import dreamlog.projections.beliefs.Beliefs;
import dreamlog.projections.beliefs.Findings;
import dreamlog.projections.ledger.Night;
import dreamlog.projections.ledger.NightInput;
import dreamlog.projections.report.deciding.Decider;
import java.util.List;
import java.util.Set;

/** A night together with what it read and found. */
public record Moment(Night night, NightInput input, Set<Finding> found) {

    /** Every fact as the night's proposals saw it. */
    public Beliefs beliefs() {
        return Beliefs.of(input, new Findings(found), Decider.applied(input, night.judged()));
    }

    public List<Assessment> assessments() {
        return beliefs().all();
    }
}
