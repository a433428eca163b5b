package dreamlog.ops.setup;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.Failure;
import dreamlog.ops.cli.Shell;
import dreamlog.ops.install.Uninstaller;
import dreamlog.pipeline.home.Home;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "uninstall",
        description = "Put back the gates, prompts and skill that install replaced, and remove what it added.")
public final class UninstallCommand extends SetUpCommand {
    @Option(names = "--dry-run", description = "List the steps and change nothing.")
    boolean dryRun;

    @Option(
            names = "--delete-log",
            description =
                    "Also delete the log, with every learned fact, answer and forget in it, and all that was written from it but memory.")
    boolean deleteLog;

    @Option(
            names = {"-y", "--yes"},
            description = "Do not ask first.")
    boolean sure;

    @Mixin
    PythonOption python = new PythonOption();

    public UninstallCommand(Shell shell) {
        super(shell);
    }

    @Override
    boolean on(Home home, ObjectNode result) {
        if (deleteLog
                && !dryRun
                && !sure
                && shell.interactive()
                && !terminal.confirm(
                        "Delete all that Dreamlog has learned in " + home.root() + ", and its diary, for good?")) {
            throw new Failure("Nothing was changed. Without --delete-log, the log stays.");
        }
        Uninstaller uninstaller = new Uninstaller(home, shell.environment(), python.path, deleteLog);
        boolean well = showSteps(dryRun, done -> uninstaller.run(dryRun, done), result);
        if (well && !dryRun && !printsJson()) {
            terminal.line("Restart Hermes and its gateway, so that they drop /dream.");
        }
        return well;
    }
}
