package dreamlog.ops.past;

import dreamlog.events.log.LogDamaged;
import dreamlog.ops.cli.HomeCommand;
import dreamlog.ops.cli.Shell;
import dreamlog.ops.cli.Terminal;
import dreamlog.projections.report.rendering.Report;
import dreamlog.replay.audit.Audit;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "audit",
        description = "Check the log's chain, and that each night follows from it. Exit 1 on a mismatch.")
public final class AuditCommand extends HomeCommand {
    @Parameters(arity = "0..1", paramLabel = "NIGHT[..NIGHT]", description = "A night or a range. Default: all.")
    @Nullable
    String range;

    public AuditCommand(Shell shell) {
        super(shell);
    }

    @Override
    public Integer call() {
        try {
            past().close();
        } catch (LogDamaged e) {
            // The audit reports it.
        }
        Audit.Outcome outcome = Audit.of(home(), range, threads(), terminal);
        if (json) {
            terminal.json(outcome.json());
        } else if (outcome.damage() != null) {
            terminal.line(
                    Terminal.Tone.BAD,
                    "The log is damaged: " + outcome.damage() + ". Run `dreamlog repair` to recover it.");
        } else {
            terminal.table(
                    Terminal.Tone.STRONG,
                    outcome.nights().stream()
                            .map(night -> List.of(
                                    Integer.toString(night.night()),
                                    night.date().toString(),
                                    night.status().description()
                                            + night.differences().stream()
                                                    .map(difference -> "; " + difference)
                                                    .collect(Collectors.joining())))
                            .toList());
            terminal.line(
                    outcome.ok() ? Terminal.Tone.GOOD : Terminal.Tone.BAD,
                    "The chain holds over " + Report.counted(outcome.records(), "record") + ". Nights checked: "
                            + outcome.nights().size() + ", mismatches: "
                            + outcome.mismatches().size() + ".");
        }
        return outcome.ok() ? 0 : 1;
    }
}
