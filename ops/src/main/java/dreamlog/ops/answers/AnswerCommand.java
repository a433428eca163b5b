package dreamlog.ops.answers;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.BadUsage;
import dreamlog.events.PersonEvent.Answer;
import dreamlog.ops.cli.HomeCommand;
import dreamlog.ops.cli.NowOption;
import dreamlog.ops.cli.Shell;
import dreamlog.ops.cli.Terminal;
import dreamlog.pipeline.answers.MergeAnswers;
import dreamlog.pipeline.catchup.CatchUp;
import dreamlog.pipeline.home.Config;
import dreamlog.pipeline.home.Context;
import dreamlog.projections.rendering.Json;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "answer",
        description = "Record a person's answer to a merge question. On yes, print the call for the agent.")
public final class AnswerCommand extends HomeCommand {
    @Parameters(index = "0", paramLabel = "D-17", description = "The question's number.")
    String proposal = "";

    @Parameters(index = "1", paramLabel = "yes|no|undo", description = "Whether the two facts are the same.")
    String reply = "";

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
                CatchUp.then(
                        context,
                        false,
                        journal -> new MergeAnswers(context, journal)
                                .answer(proposal, Answer.valueOf(reply.toUpperCase(Locale.ROOT)))),
                terminal,
                json);
        return 0;
    }

    static void show(ObjectNode result, Terminal terminal, boolean json) {
        if (json) {
            terminal.json(result);
            return;
        }
        terminal.line(result.path("proposal").asText()
                + switch (result.path("status").asText()) {
                    case "approved" ->
                        " is approved. Dreamlog never merges; have the agent make this call in a chat:\n"
                                + Json.line(result.path("call"));
                    case "changed_since" ->
                        ": changed_since. One of the two facts has changed or gone since the question, so do not merge.";
                    case "declined" -> " is declined. The pair will not be asked about again.";
                    case "done" -> " has been merged already.";
                    default -> " is " + result.path("status").asText() + ".";
                });
    }
}
