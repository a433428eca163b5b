package dreamlog.projections.ledger;

import dreamlog.events.Event;
import dreamlog.events.SessionEvent.ReportAcknowledged;
import dreamlog.projections.facts.Objections;
import dreamlog.projections.facts.Tellings;
import dreamlog.projections.proposals.Proposals;

/** The folds that carry one night's decisions, and people's answers to them, into the next. A what-if runs on a copy of its own. */
public record Carryover(Proposals proposals, Reported reported, Tellings tellings, Objections objections) {
    Carryover() {
        this(new Proposals(), new Reported(), new Tellings(), new Objections());
    }

    public void apply(Event event) {
        if (event instanceof ReportAcknowledged answer) {
            reported.unacknowledged().stream()
                    .filter(report -> report.night() == answer.night())
                    .forEach(report -> proposals.asked(answer.proposals(), report.at()));
        }
        reported.apply(event);
        proposals.evolve(event, reported.nightAt());
        tellings.apply(event, reported.nightAt());
        objections.apply(event);
    }

    public Carryover copy() {
        Carryover copy = new Carryover();
        copy.proposals.addAll(proposals);
        copy.reported.addAll(reported);
        copy.tellings.addAll(tellings);
        copy.objections.addAll(objections);
        return copy;
    }
}
