package dreamlog.ops.cli;

import dreamlog.events.BadUsage;
import dreamlog.pipeline.home.Times;
import java.time.Clock;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code --now}: runs a command as of another time. */
public final class NowOption {
    @Option(
            names = "--now",
            paramLabel = "TIME",
            order = 800,
            description = "Run as of this time, such as 2026-12-31T03:00:00Z. Without an offset it is UTC.")
    @Nullable
    String time;

    public Clock clock(Shell shell) {
        return time == null
                ? shell.clock()
                : Clock.fixed(
                        Times.parse(time)
                                .orElseThrow(() -> new BadUsage("--now must be a time such as 2026-12-31T03:00:00Z.")),
                        ZoneOffset.UTC);
    }
}
