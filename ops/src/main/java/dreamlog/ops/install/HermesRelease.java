package dreamlog.ops.install;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What differs between Hermes's releases. Each answer is that of the newest unless the version is known to be old. */
public final class HermesRelease {
    private static final Pattern EARLY = Pattern.compile("0\\.(\\d{1,4})");

    private HermesRelease() {}

    /** Whether a cron session has the memory and fact tools. */
    public static boolean cronHasTools(String version) {
        return !before(21, version);
    }

    /** Whether it skips a job that pins no model once the default has changed. */
    public static boolean refusesAChangedModel(String version) {
        return before(21, version);
    }

    private static boolean before(int minor, String version) {
        Matcher parts = EARLY.matcher(version);
        return parts.lookingAt() && Integer.parseInt(parts.group(1)) < minor;
    }
}
