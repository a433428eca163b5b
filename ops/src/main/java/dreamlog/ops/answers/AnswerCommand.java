package dreamlog.ops.answers;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.BadUsage;
import dreamlog.events.PersonEvent.Answer;
import dreamlog.ops.cli.HomeCommand;
import dreamlog.ops.cli.NowOption;
import dreamlog.ops.cli.Shell;
import dreamlog.ops.cli.Terminal;
import dreamlog.pipeline.app.Dreamlog;
import dreamlog.pipeline.commands.Answered;
import dreamlog.pipeline.commands.Answering;
import dreamlog.pipeline.effects.memory.TargetFile;
import dreamlog.pipeline.home.Config;
import dreamlog.pipeline.home.Context;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.rendering.ListedProposal;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "answer",
        description = "Answer a proposal. A yes carries it out, or prints the call for the agent to make.")
public final class AnswerCommand extends HomeCommand {
    @Parameters(index = "0", paramLabel = "D-17", description = "The question's number.")
    String proposal = "";

    @Parameters(
            index = "1",
            paramLabel = "yes|no|undo",
            description = "No declines for good; undo takes an answer or a change back.")
    String reply = "";

    @Option(names = "--text", paramLabel = "TEXT", description = "With yes: write this instead of the proposed text.")
    @Nullable
    String text;

    @Mixin
    NowOption now = new NowOption();

    public AnswerCommand(Shell shell) {
        super(shell);
    }

    @Override
    public Integer call() {
        if (!reply.matches("(?i)yes|no|undo")) {
            throw new BadUsage("The answer must be yes, no or undo.");
        }
        Context context = context(home(), Config.Flags.NONE, now.clock(shell));
        show(
                new Dreamlog(context)
                        .run(new Answering(proposal, Answer.valueOf(reply.toUpperCase(Locale.ROOT)), text)),
                terminal,
                json);
        return 0;
    }

    private static String outcome(ListedProposal.OfChange change, @Nullable ObjectNode call) {
        String target = change.terms().target();
        String file = TargetFile.name(target);
        if (change.waitsFor() != null) {
            return change.waitsFor().equals("bridge")
                    ? " is recorded, and waits for the bridge to Hermes. Run `dreamlog doctor`."
                    : " is recorded, and waits until " + TargetFile.switchOf(target) + " is true in config.yaml.";
        }
        return switch (change.status()) {
            case "approved" ->
                " is approved. Under apply.mode agent Dreamlog writes nothing; have the agent make this call in a chat:\n"
                        + Json.line(requireNonNullElse(call, NullNode.instance));
            case "applied" ->
                " is applied to " + file + ". `dreamlog answer "
                        + change.terms().proposal() + " undo` takes it back.";
            case "staged" -> " is staged. Approve it with `/memory pending` in a chat.";
            case "undone" -> " is undone. It will not be proposed again without newer evidence.";
            case "declined" -> " is declined for good.";
            case "changed_since" ->
                ": changed_since. The entry or the fact has changed since the question, so nothing was written.";
            case "no_room" -> ": no_room. It waits until " + file + " has room.";
            case "refused" ->
                " was refused by Hermes. Give another wording with --text, or check " + file + " for stray edits.";
            default -> " is " + change.status() + ".";
        };
    }

    static void show(Answered result, Terminal terminal, boolean json) {
        if (json) {
            terminal.json(Json.of(result));
        } else if (result instanceof Answered.ToChange answered) {
            terminal.line(answered.change().terms().proposal() + outcome(answered.change(), answered.call()));
        } else if (result instanceof Answered.ToMerge merge) {
            terminal.line(merge.proposal() + outcome(merge));
        }
    }

    private static String outcome(Answered.ToMerge merge) {
        return switch (merge.status()) {
            case "approved" ->
                " is approved. Dreamlog never merges; have the agent make this call in a chat:\n"
                        + Json.line(requireNonNull(merge.call()));
            case "changed_since" ->
                ": changed_since. One of the two facts has changed or gone since the question, so do not merge.";
            case "declined" -> " is declined. The pair will not be asked about again.";
            case "done" -> " has been merged already.";
            default -> " is " + merge.status() + ".";
        };
    }
}
