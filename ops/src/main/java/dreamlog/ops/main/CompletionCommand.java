package dreamlog.ops.main;

import dreamlog.ops.cli.Shell;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "completion",
        description = "Print a completion script for bash and zsh.",
        footer = "%nExample:%n  source <(dreamlog completion)")
public final class CompletionCommand implements Runnable {
    private final Shell shell;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    public CompletionCommand(Shell shell) {
        this.shell = shell;
    }

    @Override
    public void run() {
        shell.out().print(AutoComplete.bash("dreamlog", Main.commandLine(shell)));
    }
}
