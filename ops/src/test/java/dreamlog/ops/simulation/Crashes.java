package dreamlog.ops.simulation;

import dreamlog.events.log.WritePoint;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Stops a command at a chosen step of a write, as {@code kill -9} would. */
final class Crashes implements Consumer<WritePoint> {
    private final Set<WritePoint> struck = EnumSet.noneOf(WritePoint.class);
    private @Nullable WritePoint target;
    private int toPass;
    private boolean headLags;

    /** An error, so that no handler of the pipeline takes it for a trouble that it can work around. */
    static final class Killed extends Error {
        private static final long serialVersionUID = 1L;

        Killed(WritePoint point) {
            super("killed at " + point);
        }
    }

    /** Lies in wait, over any number of commands, until that point has been passed so many times. */
    void arm(WritePoint point, int passes) {
        target = point;
        toPass = passes;
    }

    void disarm() {
        target = null;
    }

    @Override
    public void accept(WritePoint point) {
        if (point == WritePoint.RECORD_APPENDED || point == WritePoint.HEAD_ADVANCED) {
            headLags = point == WritePoint.RECORD_APPENDED;
        }
        if (point == target && toPass-- == 0) {
            target = null;
            struck.add(point);
            throw new Killed(point);
        }
    }

    /** Whether the log ends in records that its head does not vouch for, whose loss nothing could notice. */
    boolean headLags() {
        return headLags;
    }

    Set<WritePoint> struck() {
        return struck;
    }
}
