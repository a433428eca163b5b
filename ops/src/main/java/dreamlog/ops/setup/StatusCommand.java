package dreamlog.ops.setup;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.ops.cli.NowOption;
import dreamlog.ops.cli.Shell;
import dreamlog.ops.cli.Terminal;
import dreamlog.ops.health.Check;
import dreamlog.ops.health.Status;
import dreamlog.pipeline.home.Home;
import dreamlog.projections.settings.Settings;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "status",
        description = "Say when the night last ran, whether it will run, and what it waits for. Exit 1 if it will not.")
public final class StatusCommand extends SetUpCommand {
    @Mixin
    NowOption now = new NowOption();

    public StatusCommand(Shell shell) {
        super(shell);
    }

    public static int showOne(Check check, Terminal terminal, boolean json) {
        if (json) {
            terminal.json(check.json());
        } else {
            terminal.line(check.line());
        }
        return check.level() == Check.Level.PROBLEM ? 1 : 0;
    }

    @Override
    boolean on(Home home, ObjectNode result) {
        List<Check> checks = examine(home, now.clock(shell), context -> {
            Status status = Status.of(context);
            result.setAll(status.json());
            return status.checks();
        });
        boolean well = show(checks, any -> true, result);
        if (!json) {
            terminal.section(
                    "Waiting for",
                    Terminal.Tone.PLAIN,
                    Settings.strings(result.path("waiting_for")).stream()
                            .map(List::of)
                            .toList());
        }
        return well;
    }
}
