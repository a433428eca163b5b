package dreamlog.ops.judge;

import dreamlog.events.BadUsage;
import dreamlog.ops.cli.Shell;
import dreamlog.pipeline.home.Context;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "judge",
        synopsisSubcommandLabel = "COMMAND",
        usageHelpWidth = 100,
        description = "See what the judge sent, and check its vetoes: export, label, score, sent.")
public final class JudgeCommand {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    private JudgeCommand() {}

    public static CommandLine create(Shell shell) {
        return new CommandLine(new JudgeCommand())
                .addSubcommand(new ExportCommand(shell))
                .addSubcommand(new LabelCommand(shell))
                .addSubcommand(new ScoreCommand(shell))
                .addSubcommand(new SentCommand(shell));
    }

    /** {@code night --judge-export} and {@code --judge-score}, which always print JSON. One of the files is given. */
    public static int asFlag(Shell shell, Context context, @Nullable Path export, @Nullable Path score) {
        if (export != null && score != null) {
            throw new BadUsage(
                    "Give --judge-export or --judge-score, not both: the sample has to be labelled in between.");
        }
        return export != null
                ? new ExportCommand(shell).run(context, export, true)
                : new ScoreCommand(shell).run(context, score, true);
    }
}
