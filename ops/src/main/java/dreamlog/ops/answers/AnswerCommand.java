package dreamlog.ops.answers;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.BadUsage;
import dreamlog.events.PersonEvent.Answer;
import dreamlog.ops.cli.HomeCommand;
import dreamlog.ops.cli.NowOption;
import dreamlog.ops.cli.Shell;
import dreamlog.ops.cli.Terminal;
import dreamlog.pipeline.answers.Answers;
import dreamlog.pipeline.home.Config;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.memory.TargetFile;
import dreamlog.projections.rendering.Json;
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
        ObjectNode result =
                Answers.atTheTerminal(context, proposal, Answer.valueOf(reply.toUpperCase(Locale.ROOT)), text);
        if (json || !result.has("kind")) {
            show(result, terminal, json);
        } else {
            terminal.line(result.path("proposal").asText() + outcome(result));
        }
        return 0;
    }

    private static String outcome(JsonNode change) {
        String file = TargetFile.name(change.path("target").asText());
        if (change.has("waits_for")) {
            return change.path("waits_for").asText().equals("bridge")
                    ? " is recorded, and waits for the bridge to Hermes. Run `dreamlog doctor`."
                    : " is recorded, and waits until "
                            + TargetFile.switchOf(change.path("target").asText()) + " is true in config.yaml.";
        }
        return switch (change.path("status").asText()) {
            case "approved" ->
                " is approved. Under apply.mode agent Dreamlog writes nothing; have the agent make this call in a chat:\n"
                        + Json.line(change.path("call"));
            case "applied" ->
                " is applied to " + file + ". `dreamlog answer "
                        + change.path("proposal").asText() + " undo` takes it back.";
            case "staged" -> " is staged. Approve it with `/memory pending` in a chat.";
            case "undone" -> " is undone. It will not be proposed again without newer evidence.";
            case "declined" -> " is declined for good.";
            case "changed_since" ->
                ": changed_since. The entry or the fact has changed since the question, so nothing was written.";
            case "no_room" -> ": no_room. It waits until " + file + " has room.";
            case "refused" ->
                " was refused by Hermes. Give another wording with --text, or check " + file + " for stray edits.";
            default -> " is " + change.path("status").asText() + ".";
        };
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
