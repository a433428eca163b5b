package dreamlog.ops.night;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.Failure;
import dreamlog.ops.cli.HomeCommand;
import dreamlog.ops.cli.Judges;
import dreamlog.ops.cli.NowOption;
import dreamlog.ops.cli.Shell;
import dreamlog.pipeline.extraction.HandOver;
import dreamlog.pipeline.home.Config;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.night.Judge;
import dreamlog.pipeline.night.NightRun;
import dreamlog.pipeline.tail.Sweep;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.screen.PromptScanner;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.text.Excerpts;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "gate", description = "What the three cron scripts run. Prints Hermes's wake protocol.")
public final class GateCommand extends HomeCommand {
    private static final String SLEEP = "{\"wakeAgent\": false}";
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
            return SweepOutput.asLine(within(SWEEP_SECONDS, () -> Sweep.run(context)), terminal);
        }
        Optional<ObjectNode> payload;
        try {
            Context context = context(home(), Config.Flags.NONE, now.clock(shell));
            int seconds = context.settings().whole(Setting.TIMEOUT_SECONDS);
            Supplier<Judge> judge = Judges.forNight(
                    seconds == 0 ? null : shell.clock().instant().plusSeconds(seconds), null);
            payload = within(
                    seconds,
                    () -> job == Job.EXTRACT
                            ? HandOver.next(context)
                            : NightRun.run(
                                    context, false, judge, (result, texts) -> Optional.ofNullable(result.payload())));
        } catch (NightRun.AlreadyRunning e) {
            terminal.warn(Failure.describe(e));
            payload = Optional.empty();
        } catch (RuntimeException | Error e) {
            payload = Optional.of(Json.object()
                    .put(
                            "dream_error",
                            Excerpts.first(
                                    Failure.describe(e),
                                    job == Job.NIGHT ? NIGHT_ERROR_LENGTH : EXTRACT_ERROR_LENGTH)));
        }
        shell.out()
                .print(payload.map(found -> PromptScanner.defuse(Json.line(found)))
                                .orElse(SLEEP) + "\n");
        return 0;
    }

    /** Work that runs over is left to die with the process, which the log survives like any crash. 0 is no limit. */
    private static <T> T within(int seconds, Callable<T> work) {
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
                    "The run took over " + seconds
                            + " seconds and was stopped. The next one carries on; see precheck.timeout_sec.",
                    e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Failure("The run was interrupted. The next one carries on.", e);
        }
    }
}
