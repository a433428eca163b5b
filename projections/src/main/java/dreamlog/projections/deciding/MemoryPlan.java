package dreamlog.projections.deciding;

import dreamlog.events.Decisions.EntryItem;
import dreamlog.events.NightEvent.Sources;
import dreamlog.events.Plan;
import dreamlog.events.TextId;
import java.util.List;

/** Turns a night's conclusions into proposals for memory. Corrections come first, since a wrong entry does the most harm. */
final class MemoryPlan {
    private MemoryPlan() {}

    static Plan of(
            Draft draft,
            List<Assessment> facts,
            Audiences audiences,
            List<EntryItem> stale,
            int highestNumber,
            List<TextId> confidential) {
        Sources sources = draft.input.opened().sources();
        if (sources.sessions().failed() || sources.facts().failed()) {
            // What could not be read may hold the ground for any open proposal, or against any new one.
            return new Plan(List.of(), List.of(), audiences.told(), confidential);
        }
        Agenda agenda = new Agenda(draft.input, highestNumber);
        MemoryEntries entries = new MemoryEntries(draft);
        new Corrections(draft, agenda, audiences, entries, facts).propose();
        new Additions(draft, agenda, audiences, entries).propose(facts);
        Housekeeping housekeeping = new Housekeeping(draft, agenda, audiences, entries, facts);
        housekeeping.propose(stale);
        return new Plan(
                agenda.published(),
                agenda.withdrawn(change -> housekeeping.stillStale(change) || agenda.outlivesOurEdit(change)),
                audiences.told(),
                confidential);
    }
}
