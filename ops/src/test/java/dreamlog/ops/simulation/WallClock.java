package dreamlog.ops.simulation;

import dreamlog.ops.Cli;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collections;
import java.util.List;

/** The machine's clock, which only the simulation moves, in either direction. */
final class WallClock implements InstantSource {
    private volatile Instant now = Cli.START;
    private Instant furthest = Cli.START;

    @Override
    public Instant instant() {
        return now;
    }

    void move(Duration by) {
        now = now.plus(by);
        furthest = Collections.max(List.of(furthest, now));
    }

    /** The latest time that it has ever shown. */
    Instant furthest() {
        return furthest;
    }

    boolean behind() {
        return now.isBefore(furthest);
    }
}
