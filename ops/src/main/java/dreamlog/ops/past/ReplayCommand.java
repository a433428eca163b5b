package dreamlog.ops.past;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.ops.cli.HomeCommand;
import dreamlog.ops.cli.Shell;
import dreamlog.ops.cli.Terminal;
import dreamlog.projections.ledger.Night;
import dreamlog.projections.report.rendering.Report;
import dreamlog.projections.settings.SettingsParser;
import dreamlog.replay.diff.Comparison;
import dreamlog.replay.diff.WhatIf;
import dreamlog.replay.past.Past;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "replay", description = "Show a past night again, from the log alone.")
public final class ReplayCommand extends HomeCommand {
    @Parameters(paramLabel = "NIGHT", description = "A night's number, a date, or last.")
    String night = "last";

    @Option(names = "--set", paramLabel = "KEY=VALUE", description = "What if this setting had been different?")
    List<String> assignments = new ArrayList<>();

    public ReplayCommand(Shell shell) {
        super(shell);
    }

    @Override
    public Integer call() {
        Map<String, JsonNode> changes = SettingsParser.assignments(assignments);
        try (Past past = past()) {
            Past.Selection selection = past.one(night);
            Night shown = selection.nights().get(0);
            Comparison whatIf = changes.isEmpty()
                    ? null
                    : WhatIf.of(past, selection, changes, threads()).get(0);
            if (whatIf != null) {
                shown = new Night(shown.opened(), shown.judged(), whatIf.after().decisions());
                if (!whatIf.unjudged().isEmpty()) {
                    terminal.warn(Report.counted(whatIf.unjudged().size(), "counted pair")
                            + " had no recorded verdict and stayed counted. `dreamlog diff` lists them.");
                }
            }
            if (json) {
                terminal.json(Report.asDecided(shown, past.texts()));
            } else {
                new NightView(terminal, shown, past.texts()).show();
                if (whatIf != null) {
                    terminal.section(
                            "Against the recorded night",
                            Terminal.Tone.WARY,
                            DiffCommand.moves(whatIf.json(past.texts())));
                }
            }
        }
        return 0;
    }
}
