package dreamlog.ops.health;

import dreamlog.events.Failure;
import dreamlog.ops.install.Installation;
import dreamlog.ops.install.Job;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.Home;
import dreamlog.pipeline.judge.Judge;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every check of a home's set-up. */
public final class Doctor {
    private Doctor() {}

    /** Where {@code install} has never run, one line stands for all that it would set up. */
    public static List<Check> abridged(Home home, List<Check> checks) {
        if (Files.exists(new Installation(home).launcher()) || mayHaveJobs(home)) {
            return checks;
        }
        return checks.stream()
                .filter(check -> List.of("program", "reader").contains(check.area())
                        || !String.valueOf(check.remedy()).contains("`dreamlog install"))
                .toList();
    }

    public static List<Check> examine(Context context, @Nullable Path python, Supplier<Judge> judge) {
        HostChecks host = new HostChecks(context, python);
        TrialNight trial = new TrialNight(context, judge);
        return Stream.of(
                        Check.guarded("program", new FileChecks(new Installation(context.home()))::all),
                        Check.guarded("config", host::config),
                        Check.guarded("hermes", host::hermes),
                        Check.guarded("facts", host::provider),
                        Check.guarded("night", trial::checks),
                        Check.guarded("judge", () -> new JudgeChecks(context, trial.ledger()).all()),
                        Check.guarded("memory", () -> new LoopChecks(context, trial.ledger()).all()),
                        Check.guarded("bridge", new BridgeChecks(context)::all),
                        Check.guarded("jobs", new JobChecks(context, python)::all))
                .flatMap(List::stream)
                .toList();
    }

    private static boolean mayHaveJobs(Home home) {
        try {
            return !Job.allIn(home).isEmpty();
        } catch (Failure unreadable) {
            return true;
        }
    }
}
