package dreamlog.ops.install;

import dreamlog.pipeline.extraction.HandOver;
import dreamlog.pipeline.home.Context;
import java.util.Optional;

/** Whether an extraction job would be of any use. */
public final class ExtractionJob {

    private ExtractionJob() {}

    /** As far as the last install knew Hermes's release. */
    public static Optional<String> idle(Context context) {
        return idle(context, new Receipt(new Installation(context.home())).hermes());
    }

    /** Why it would store nothing; empty if it would work. */
    static Optional<String> idle(Context context, HermesRelease hermes) {
        if (context.settings().readerLearns()) {
            return Optional.of("the reader learns instead");
        }
        if (!HandOver.agentCanStoreFacts(context)) {
            return Optional.of("the agent has no fact store to write to");
        }
        return hermes.cronHasTools() ? Optional.empty() : Optional.of("this Hermes gives cron sessions no fact store");
    }
}
