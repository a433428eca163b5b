package dreamlog.ops.past;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.log.LogRepair;
import dreamlog.ops.cli.HomeCommand;
import dreamlog.ops.cli.NowOption;
import dreamlog.ops.cli.Shell;
import dreamlog.pipeline.app.Dreamlog;
import dreamlog.pipeline.app.Repair;
import dreamlog.pipeline.home.Config;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.report.rendering.Report;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "repair",
        description = "Keep every record of a damaged log that still verifies, then catch up from Hermes.")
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
        Map<String, Long> gone = log.gaps().values().stream()
                .collect(Collectors.groupingBy(
                        type -> type.isEmpty() ? "unknown" : type, TreeMap::new, Collectors.counting()));
        if (json) {
            ObjectNode types = Json.object();
            gone.forEach(types::put);
            terminal.json(Json.object()
                    .put("repaired", !log.faults().isEmpty())
                    .put("kept_records", log.keptRecords())
                    .put("lost_records", log.lostRecords())
                    .put("keys_lost", log.keysLost())
                    .put("forgets_stand", outcome.forgetsStand())
                    .put("last_night", outcome.lastNight())
                    .put("kept_aside", Objects.toString(log.keptAside(), null))
                    .put("to_read_again", outcome.unread())
                    .<ObjectNode>set("gone", types)
                    .set("faults", Json.strings(log.faults())));
        } else if (log.faults().isEmpty()) {
            terminal.line("The log is sound, and has caught up with Hermes.");
        } else {
            terminal.line("Found: " + String.join("; ", log.faults()) + ".");
            terminal.line("Kept " + Report.counted(log.keptRecords(), "record") + " and the nights up to "
                    + outcome.lastNight() + ". Lost " + Report.counted(log.lostRecords(), "record")
                    + ".");
            gone.forEach((type, count) -> terminal.line("  " + count + " × " + type));
            long cut = log.lostRecords() - log.gaps().size();
            if (cut > 0) {
                terminal.line("  " + cut + " at the end, with any nights, answers and rejections among them");
            }
            if (log.lostRecords() > 0) {
                terminal.line(
                        "If the reader is on, the next night reads again the messages whose reading was lost. For those older than its window, run `dreamlog backfill --days N`. Give a lost answer, fix or rejection again.");
            }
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
