package dreamlog.ops.night;

import dreamlog.ops.cli.HomeCommand;
import dreamlog.ops.cli.Shell;
import dreamlog.pipeline.app.Dreamlog;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.report.rendering.Report;
import picocli.CommandLine.Command;

@Command(
        name = "rebuild",
        description = "Write the report, the proposals and our sections of the diary again, from the log.")
public final class RebuildCommand extends HomeCommand {
    public RebuildCommand(Shell shell) {
        super(shell);
    }

    @Override
    public Integer call() {
        past().close();
        int sections = new Dreamlog(context()).rebuild();
        if (json) {
            terminal.json(Json.object().put("diary_sections", sections));
        } else {
            terminal.line("Rebuilt the report, the proposals and " + Report.counted(sections, "diary section") + ".");
        }
        return 0;
    }
}
