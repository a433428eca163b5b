package dreamlog.pipeline.takeover;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.events.Failure;
import dreamlog.events.TakeoverEvent.Part;
import dreamlog.events.TakeoverEvent.StateImported;
import dreamlog.events.log.LogDamaged;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.journal.Journal;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.Function;

/**
 * Imports each state file of hermes-dreaming once, and leaves it where it is. Use it only inside {@link Journal#write}.
 *
 * <p>Every step ends with its {@link StateImported} and may be repeated until then, so a crash loses nothing.
 */
public final class Takeover {
    private final Context context;
    private final Journal journal;
    private final OldFiles files;
    private final Set<Part> failed = EnumSet.noneOf(Part.class);

    public Takeover(Context context, Journal journal) {
        this.context = context;
        this.journal = journal;
        files = new OldFiles(context);
    }

    /** Comes before anything is copied from Hermes, so that what was forgotten never enters the log. */
    public void beforeCopying() {
        once(Part.FORGETS, state -> new OldDecisions(context.now(), journal).forgets(state));
        once(Part.REJECTIONS, state -> new OldDecisions(context.now(), journal).rejections(state));
        once(Part.COOLDOWNS, state -> new OldProgress(context, journal).cooldowns(state));
        once(
                Part.ENTRY_QUESTIONS,
                state -> new OldProgress(context, journal).entryQuestions(state, files.read(Part.COOLDOWNS)));
        once(Part.VERDICTS, state -> new OldVerdicts(context.now(), journal).verdicts(state, files.read(Part.FORGETS)));
        once(Part.CURSOR, state -> new OldProgress(context, journal).cursor(state));
    }

    /** Comes once the fact store has been read, since proposals name its facts. */
    public void afterFacts() {
        boolean ours = journal.ledger().proposals().ownsProposalsFile();
        if (!done(Part.PROPOSALS) && (files.exists(Part.COOLDOWNS) || (!ours && files.exists(Part.PROPOSALS)))) {
            attempt(
                    Part.PROPOSALS,
                    () -> new OldProposals(
                                    context,
                                    journal,
                                    files.readProposals(!journal.rehearsal()),
                                    files.read(Part.COOLDOWNS))
                            .add());
        }
    }

    private void once(Part part, Function<JsonNode, StateImported> step) {
        if (!done(part) && files.exists(part)) {
            attempt(part, () -> journal.add(step.apply(files.read(part))));
        }
    }

    private boolean done(Part part) {
        return failed.contains(part) || journal.ledger().reported().imported(part);
    }

    private void attempt(Part part, Runnable step) {
        try {
            step.run();
        } catch (LogDamaged e) {
            throw e;
        } catch (Failure e) {
            failed.add(part);
            context.reporter()
                    .warn("Some state of hermes-dreaming is not taken over yet; each run tries again. "
                            + e.getMessage());
        }
    }
}
