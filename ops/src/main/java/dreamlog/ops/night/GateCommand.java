package dreamlog.ops.night;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.Failure;
import dreamlog.ops.cli.HomeCommand;
import dreamlog.ops.cli.Judges;
import dreamlog.ops.cli.NowOption;
import dreamlog.ops.cli.Shell;
import dreamlog.pipeline.app.Dreamlog;
import dreamlog.pipeline.app.NightRun;
import dreamlog.pipeline.app.Sweep;
import dreamlog.pipeline.hermes.Bridge;
import dreamlog.pipeline.hermes.BridgeProcess;
import dreamlog.pipeline.home.Config;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.judge.Judge;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.screen.PromptScanner;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.text.Excerpts;
import java.time.Instant;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "gate", description = "What the three cron scripts run. Prints Hermes's wake protocol, or the note.")
public final class GateCommand extends HomeCommand {
    private static final String SLEEP = "{\"wakeAgent\": false}";

    /** By this the job's script tells a failure from a note, and repeats it only weekly. */
    private static final String FAILED = "⚠️ Dreamlog's night failed. ";

    private static final int NIGHT_ERROR_LENGTH = 400;
    private static final int EXTRACT_ERROR_LENGTH = 300;
    private static final int SWEEP_SECONDS = 120;

    @Parameters(
            paramLabel = "night|extract|sweep",
            description = "The job. The first two always exit 0, since any other code would wake the model.")
    Job job = Job.NIGHT;

    @Mixin
    NowOption now = new NowOption();

    enum Job {
        NIGHT,
        EXTRACT,
        SWEEP
    }

    public GateCommand(Shell shell) {
        super(shell);
    }

    @Override
    public Integer call() {
        if (job == Job.SWEEP) {
            Context context = context(home(), Config.Flags.NONE, now.clock(shell));
            try (Bridge bridge = new BridgeProcess(context)) {
                Sweep.Result swept = within(SWEEP_SECONDS, () -> new Dreamlog(context, bridge).sweep(true));
                int exit = SweepOutput.asLine(swept.forgets(), terminal);
                swept.note().lines().forEach(terminal::line);
                return exit;
            }
        }
        String output;
        boolean forPeople = false;
        try {
            Context context = context(home(), Config.Flags.NONE, now.clock(shell));
            forPeople = job == Job.NIGHT && context.settings().writesMemory();
            output = run(context);
        } catch (NightRun.AlreadyRunning e) {
            terminal.warn(Failure.describe(e));
            output = "";
        } catch (RuntimeException | Error e) {
            String error =
                    Excerpts.first(Failure.describe(e), job == Job.NIGHT ? NIGHT_ERROR_LENGTH : EXTRACT_ERROR_LENGTH);
            output = forPeople ? FAILED + error : forAgent(Json.object().put("dream_error", error));
        }
        if (output.isEmpty() && job == Job.NIGHT && shell.interactive()) {
            terminal.line(
                    "There is nothing new to tell. `dreamlog recall` shows what the agent is told, and `dreamlog facts` what is known.");
        } else {
            shell.out().print((output.isEmpty() ? SLEEP : output) + "\n");
        }
        return 0;
    }

    /** A payload for the agent, a note for people, or nothing. */
    private String run(Context context) {
        int seconds = context.settings().whole(Setting.TIMEOUT_SECONDS);
        if (job == Job.EXTRACT) {
            return within(seconds, () -> new Dreamlog(context).extractionJob())
                    .map(GateCommand::forAgent)
                    .orElse("");
        }
        // The judge goes by the wall clock, and the reader by the night's own, which --now may have moved.
        Function<Instant, @Nullable Instant> end = start -> seconds == 0 ? null : start.plusSeconds(seconds);
        try (Bridge bridge = new BridgeProcess(context)) {
            Supplier<Judge> judge = Judges.forNight(end.apply(shell.clock().instant()), null);
            Dreamlog.Delivered night =
                    within(seconds, () -> new Dreamlog(context, bridge).nightJob(judge, end.apply(context.now())));
            return night.payload() == null ? night.note() : forAgent(night.payload());
        }
    }

    private static String forAgent(ObjectNode payload) {
        return PromptScanner.defuse(Json.line(payload));
    }

    /** Work that runs over is left to die with the process, which the log survives like any crash. 0 is no limit. */
    private <T> T within(int seconds, Callable<T> work) {
        FutureTask<T> task = new FutureTask<>(work);
        Thread worker = new Thread(task, "gate");
        worker.setDaemon(true);
        worker.start();
        try {
            return task.get(seconds == 0 ? Long.MAX_VALUE : seconds, TimeUnit.SECONDS);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof Failure known
                    ? known
                    : new Failure(Failure.describe(requireNonNull(e.getCause())), e);
        } catch (TimeoutException e) {
            throw new Failure(
                    "The run took over " + seconds + " seconds and was stopped. The next one carries on"
                            + (job == Job.SWEEP ? "." : "; see precheck.timeout_sec."),
                    e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Failure("The run was interrupted. The next one carries on.", e);
        }
    }
}
