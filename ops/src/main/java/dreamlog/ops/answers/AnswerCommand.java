package dreamlog.ops.answers;

import dreamlog.events.BadUsage;
import dreamlog.events.PersonEvent.Answer;
import dreamlog.ops.cli.HomeCommand;
import dreamlog.ops.cli.NowOption;
import dreamlog.ops.cli.Shell;
import dreamlog.ops.cli.Terminal;
import dreamlog.pipeline.app.Dreamlog;
import dreamlog.pipeline.commands.Answered;
import dreamlog.pipeline.commands.Answering;
import dreamlog.pipeline.home.Config;
import dreamlog.pipeline.home.Context;
import dreamlog.projections.rendering.ChangeTerms;
import dreamlog.projections.rendering.Json;
import java.util.Locale;
import java.util.Optional;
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

    static void show(Answered result, Terminal terminal, boolean json) {
        if (json) {
            terminal.json(Json.of(result));
            return;
        }
        terminal.line(result.upshot().outcome() + nextStep(result));
        Optional.ofNullable(result.call()).map(Json::line).ifPresent(terminal::line);
    }

    private static String nextStep(Answered result) {
        if (!(result instanceof Answered.ToChange answered)) {
            return "";
        }
        ChangeTerms terms = answered.change().terms();
        return switch (answered.change().status()) {
            case "applied" ->
                result.upshot().hindered() || terms.cause().equals("forgotten")
                        ? ""
                        : " `dreamlog answer " + terms.proposal() + " undo` takes it back.";
            case "undone" -> " It will not be proposed again without newer evidence.";
            case "refused" -> " A wording goes with --text.";
            default -> "";
        };
    }
}
