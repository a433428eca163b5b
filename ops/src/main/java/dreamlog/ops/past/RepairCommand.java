package dreamlog.ops.past;

import dreamlog.events.log.LogRepair;
import dreamlog.ops.cli.HomeCommand;
import dreamlog.ops.cli.NowOption;
import dreamlog.ops.cli.Shell;
import dreamlog.pipeline.app.Dreamlog;
import dreamlog.pipeline.app.Repair;
import dreamlog.pipeline.home.Config;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.rendering.Report;
import java.util.Objects;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "repair", description = "Recover a damaged log up to its last good record, then catch up from Hermes.")
public final class RepairCommand extends HomeCommand {
    @Mixin
    NowOption now = new NowOption();

    public RepairCommand(Shell shell) {
        super(shell);
    }

    @Override
    public Integer call() {
        Repair.Outcome outcome = new Dreamlog(context(home(), Config.Flags.NONE, now.clock(shell))).repair();
        LogRepair.Outcome log = outcome.log();
        if (json) {
            terminal.json(Json.object()
                    .put("repaired", !log.faults().isEmpty())
                    .put("kept_records", log.keptRecords())
                    .put("lost_records", log.lostRecords())
                    .put("keys_lost", log.keysLost())
                    .put("forgets_stand", outcome.forgetsStand())
                    .put("last_night", outcome.lastNight())
                    .put("kept_aside", Objects.toString(log.keptAside(), null))
                    .set("faults", Json.strings(log.faults())));
        } else if (log.faults().isEmpty()) {
            terminal.line("The log is sound, and has caught up with Hermes.");
        } else {
            terminal.line("Found: " + String.join("; ", log.faults()) + ".");
            terminal.line("Kept " + Report.counted(log.keptRecords(), "record") + " and the nights up to "
                    + outcome.lastNight() + ". Lost " + Report.counted(log.lostRecords(), "record")
                    + (log.lostRecords() > 0 ? ", with any nights, answers and rejections among them." : "."));
            if (log.keysLost()) {
                terminal.line("All keys were lost, so earlier nights show their text as withheld.");
            }
            terminal.line("What Hermes still has was copied again. "
                    + (outcome.forgetsStand()
                            ? "Forgets and D-numbers stand."
                            : "digest.key was lost too, so forgotten texts can no longer be recognised. Facts that are still in their row of the store were forgotten again; repeat any other forget with `dreamlog forget --text`.")
                    + (log.keptAside() == null
                            ? ""
                            : " The damaged queue is in " + log.keptAside() + "; you may delete it."));
        }
        return 0;
    }
}
