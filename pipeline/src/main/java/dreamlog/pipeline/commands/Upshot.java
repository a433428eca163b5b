package dreamlog.pipeline.commands;

import dreamlog.events.Change;
import dreamlog.events.MemoryEvent.Progress;
import dreamlog.pipeline.effects.memory.TargetFile;
import dreamlog.projections.proposals.Proposal;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.settings.Settings;

/**
 * What has come of an answer, in one sentence for the terminal and the page. It never holds a person's text.
 *
 * @param hindered whether something kept the answer from being carried out
 */
public record Upshot(String outcome, boolean hindered) {
    static Upshot ofMerge(String name, Proposal.Status status) {
        return switch (status) {
            case APPROVED -> done(name + " is approved. Dreamlog never merges: that takes the agent's call in a chat.");
            case CHANGED_SINCE, STALE ->
                failed(name + " is overtaken: one of its facts has changed or gone, so do not merge.");
            case DECLINED -> done(name + " is declined. The pair will not be asked about again.");
            case DONE -> done(name + " has been merged already.");
            default -> done(name + " is " + status.code() + ".");
        };
    }

    /** @param noBridge whether a write is owed, and Hermes cannot be reached */
    static Upshot ofChange(Proposal proposal, Proposal.Status status, Settings settings, boolean noBridge) {
        String name = proposal.name();
        String target = proposal.terms().target();
        String file = TargetFile.name(target);
        if (noBridge) {
            return failed(name + " is recorded, and waits for the bridge to Hermes. Run `dreamlog doctor`.");
        }
        if (proposal.progress() == Progress.SWITCHED_OFF) {
            return failed(
                    name + " is recorded, and waits until " + TargetFile.switchOf(target) + " is true in config.yaml.");
        }
        if (proposal.written()
                && proposal.said() != Proposal.Status.APPROVED
                && (status == Proposal.Status.APPLIED || status == Proposal.Status.NO_ROOM)) {
            return failed(name + " is not undone in " + file + " yet: "
                    + switch (proposal.progress()) {
                        case NO_ROOM -> "the file has no room for what was there.";
                        case REFUSED -> "Hermes refused the write.";
                        case BEHIND -> "it waits until the later change to the same words is undone too.";
                        default -> "under apply.mode agent Dreamlog writes nothing.";
                    });
        }
        return switch (status) {
            case APPROVED ->
                done(name + " is approved, and " + file
                        + " is unchanged. Under apply.mode agent that takes the agent's call in a chat.");
            case APPLIED -> done(name + carriedOut(proposal.terms(), file, settings));
            case STAGED -> done(name + " is staged. Approve it with `/memory pending` in a chat.");
            case UNDONE -> done(name + " is undone.");
            case DECLINED -> done(name + " is declined for good.");
            case CHANGED_SINCE, STALE ->
                failed(name + " is overtaken: the entry or the fact has changed since, so nothing was written.");
            case NO_ROOM -> failed(name + " waits until " + file + " has room.");
            case REFUSED ->
                failed(name + " was refused by Hermes, so " + file
                        + " is unchanged. Give another wording, or check the file for stray edits.");
            case OPEN ->
                done(name
                        + (proposal.terms().confidential()
                                ? " waits for an answer: " + file + " would show it to everybody who chats here."
                                : " waits for an answer."));
            default -> done(name + " is " + status.code() + ".");
        };
    }

    private static String carriedOut(Change change, String file, Settings settings) {
        return switch (change.kind()) {
            case FIX -> " is applied: the fact is corrected. No entry of memory stated it.";
            case REMEMBER -> " is applied: it is known, and needed no new entry.";
            case FORGET -> " is applied: it is forgotten.";
            case MOVE ->
                " is applied: the entry has left " + file
                        + (settings.on(Setting.RECALL_ENABLED)
                                ? ", and stays known to the brief and recall."
                                : ". Dreamlog keeps it, but recall is off, so the agent is not told it.");
            case HOLDS ->
                switch (change.cause()) {
                    case PLANNED -> " is applied: it happened. If memory still has the old state, correct that too.";
                    case DEPARTED -> " is applied: the agent will still know it.";
                    default -> " is applied: it still holds, and what was said against it so far no longer counts.";
                };
            case MISREAD -> " is applied: that message no longer counts for it or against it.";
            default -> " is applied to " + file + ".";
        };
    }

    private static Upshot done(String outcome) {
        return new Upshot(outcome, false);
    }

    private static Upshot failed(String outcome) {
        return new Upshot(outcome, true);
    }
}
