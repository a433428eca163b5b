package dreamlog.projections.plan;

import dreamlog.events.NightEvent.Sources;
import dreamlog.events.Plan;
import dreamlog.events.TextId;
import dreamlog.projections.beliefs.Assessment;
import dreamlog.projections.beliefs.Tonight;
import java.util.List;

/** Turns a night's conclusions into proposals for memory. Corrections come first, since a wrong entry does the most harm. */
public final class MemoryPlan {
    private MemoryPlan() {}

    public static Plan of(
            Tonight tonight,
            List<Assessment> facts,
            Audiences audiences,
            int highestNumber,
            List<TextId> confidential) {
        Sources sources = tonight.input().opened().sources();
        if (sources.sessions().failed() || sources.facts().failed()) {
            // What could not be read may hold the ground for any open proposal, or against any new one.
            return new Plan(List.of(), List.of(), audiences.told(), confidential);
        }
        Agenda agenda = new Agenda(tonight.input(), highestNumber);
        MemoryEntries entries = new MemoryEntries(tonight);
        new Corrections(tonight, agenda, audiences, entries, facts).propose();
        agenda.keepRewrites(entries);
        new Additions(tonight, agenda, audiences, entries).propose(facts);
        new Housekeeping(tonight, agenda, audiences, entries, facts).propose();
        new MakingRoom(tonight, agenda, audiences, entries, facts).propose();
        return new Plan(agenda.published(), agenda.withdrawn(agenda::outlivesOurEdit), audiences.told(), confidential);
    }
}
