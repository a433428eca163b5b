package dreamlog.pipeline.night;

import dreamlog.events.Failure;
import dreamlog.events.LogEvent.LogRepaired;
import dreamlog.events.log.HomeLock;
import dreamlog.events.log.LogReader;
import dreamlog.events.log.LogRepair;
import dreamlog.pipeline.catchup.CatchUp;
import dreamlog.pipeline.derived.DerivedFiles;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.TextFiles;
import dreamlog.pipeline.journal.Checkpoint;
import dreamlog.pipeline.journal.Journal;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Recovers the log, then catches up with Hermes and brings the derived files in step with what is left. */
public final class Repair {
    private Repair() {}

    /** What was done to the log, and the number of the last night that it still holds. */
    public record Outcome(LogRepair.Outcome log, int lastNight) {}

    public static Outcome run(Context context) {
        Path folder = context.home().log();
        if (!LogReader.existsIn(folder)) {
            throw new Failure("There is no log in " + folder + " to repair. Run `dreamlog night` to start one.");
        }
        try (HomeLock night = NightRun.lock(context)) {
            Files.deleteIfExists(Checkpoint.fileIn(folder));
            LogRepair.Outcome outcome = LogRepair.run(folder, context.now());
            try (Journal journal = Journal.open(context)) {
                return journal.write(() -> {
                    int logged = journal.ledger().standing().highestProposal();
                    journal.log().reserveProposals(Math.max(logged, highestPublished(context)));
                    int highest = journal.log().highestProposal();
                    // The log must learn the number too, or the key file alone would know it.
                    if (!outcome.faults().isEmpty() || highest > logged) {
                        journal.add(new LogRepaired(context.now(), outcome.lostRecords(), highest));
                    }
                    new CatchUp(context, journal).beforeAction();
                    new DerivedFiles(context, journal).publish();
                    return new Outcome(outcome, journal.ledger().nights().nextNumber() - 1);
                });
            }
        } catch (IOException e) {
            throw Failure.ofFile("delete", Checkpoint.fileIn(folder), e);
        }
    }

    /** The file that the agent reads may know of a number that both the log and its keys have lost. */
    private static int highestPublished(Context context) {
        Path file = context.path(Setting.STATE_PROPOSALS);
        return Files.isRegularFile(file)
                ? TextFiles.read(file, 64 * TextFiles.MIB)
                        .flatMap(Settings::json)
                        .map(json -> json.path("next_proposal").asInt() - 1)
                        .orElse(0)
                : 0;
    }
}
