package dreamlog.pipeline.answers;

import dreamlog.pipeline.bridge.Bridge;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.journal.Journal;
import dreamlog.pipeline.memory.MemoryWriter;

/** Carries out whatever has been approved or undone. Safe to repeat; call it without the turn to write. */
public final class FollowUp {
    private FollowUp() {}

    public static void run(Context context, Journal journal, Bridge bridge) {
        MemoryWriter.run(context, journal, bridge);
    }
}
