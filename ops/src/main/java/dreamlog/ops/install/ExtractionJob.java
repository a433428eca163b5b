package dreamlog.ops.install;

import dreamlog.pipeline.extraction.HandOver;
import dreamlog.pipeline.home.Context;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Whether an extraction job would be of any use. */
public final class ExtractionJob {
    /** From this minor release on, a cron session has the memory and fact tools. */
    private static final int TOOLS_IN_CRON = 21;

    private ExtractionJob() {}

    /** False only for a release that is known to lack them. */
    public static boolean cronHasTools(String hermesVersion) {
        Matcher parts = Pattern.compile("0\\.(\\d{1,4})").matcher(hermesVersion);
        return !parts.lookingAt() || Integer.parseInt(parts.group(1)) >= TOOLS_IN_CRON;
    }

    /** As far as the last install knew Hermes's release. */
    public static Optional<String> idle(Context context) {
        return idle(context, new Receipt(new Installation(context.home())).hermesVersion());
    }

    /** Why it would store nothing; empty if it would work. */
    static Optional<String> idle(Context context, String hermesVersion) {
        if (context.settings().readerLearns()) {
            return Optional.of("the reader learns instead");
        }
        if (!HandOver.agentCanStoreFacts(context)) {
            return Optional.of("the agent has no fact store to write to");
        }
        return cronHasTools(hermesVersion)
                ? Optional.empty()
                : Optional.of("Hermes " + hermesVersion + " gives cron sessions no fact store");
    }
}
