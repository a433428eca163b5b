package dreamlog.ops.night;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.Failure;
import dreamlog.ops.cli.HomeCommand;
import dreamlog.ops.cli.NowOption;
import dreamlog.ops.cli.Shell;
import dreamlog.ops.cli.Terminal;
import dreamlog.ops.past.EventLines;
import dreamlog.pipeline.app.Dreamlog;
import dreamlog.pipeline.app.Tail;
import dreamlog.pipeline.home.Config;
import dreamlog.pipeline.home.Context;
import dreamlog.projections.rendering.Json;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "tail",
        description = "Follow Hermes and append events as they happen. Optional: each night catches up by itself.")
public final class TailCommand extends HomeCommand {
    private static final long POLL_MS = 200;
    private static final long RETRY_MS = 2000;
    private static final long STOP_WITHIN_SECONDS = 10;

    /** Short, because the turn to write is held meanwhile. */
    private static final Duration PATIENCE = Duration.ofMillis(250);

    @Option(names = "--once", description = "Catch up, then stop.")
    boolean once;

    @Mixin
    NowOption now = new NowOption();

    public TailCommand(Shell shell) {
        super(shell);
    }

    @Override
    public Integer call() throws InterruptedException {
        Context usual = context(home(), Config.Flags.NONE, now.clock(shell));
        Context context = once
                ? usual
                : new Context(
                        usual.home(),
                        usual.config(),
                        usual.clock(),
                        terminal.withoutProgress(),
                        PATIENCE,
                        1,
                        usual.watcher());
        try (Tail tail = new Dreamlog(context)
                .tail(
                        () -> Config.read(context.home(), shell.environment(), Config.Flags.NONE, terminal::warn),
                        this::print)) {
            if (once) {
                tail.poll();
            } else {
                follow(tail);
            }
        }
        return 0;
    }

    /** On SIGTERM the write in hand is finished, and the process ends with 0. */
    private void follow(Tail tail) throws InterruptedException {
        CountDownLatch stop = new CountDownLatch(1);
        CountDownLatch stopped = new CountDownLatch(1);
        Thread hook = new Thread(() -> {
            stop.countDown();
            try {
                Runtime.getRuntime().halt(stopped.await(STOP_WITHIN_SECONDS, TimeUnit.SECONDS) ? 0 : 1);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        });
        Runtime.getRuntime().addShutdownHook(hook);
        try {
            for (long pause = 0;
                    !stop.await(pause, TimeUnit.MILLISECONDS) && !shell.out().checkError(); ) {
                pause = poll(tail) ? POLL_MS : RETRY_MS;
                shell.out().flush();
            }
        } finally {
            if (stop.getCount() > 0) {
                Runtime.getRuntime().removeShutdownHook(hook);
            }
            stopped.countDown();
        }
    }

    private boolean poll(Tail tail) {
        try {
            tail.poll();
            return true;
        } catch (Failure e) {
            terminal.warn(Failure.describe(e));
            return false;
        }
    }

    private void print(Tail.Seen seen) {
        ObjectNode line = EventLines.json(seen.recorded());
        StringBuilder readings = new StringBuilder();
        seen.readings().forEach((fact, confirms) -> {
            String reading = confirms ? "confirms" : "contradicts";
            line.withArrayProperty("provisional").add(Json.about(fact).put("reading", reading));
            readings.append("  → ").append(reading).append(" #").append(fact);
        });
        if (json) {
            terminal.jsonLine(line);
        } else {
            terminal.line(
                    readings.isEmpty() ? Terminal.Tone.PLAIN : Terminal.Tone.GOOD,
                    EventLines.plain(line) + readings + (readings.isEmpty() ? "" : " (provisional)"));
        }
    }
}
