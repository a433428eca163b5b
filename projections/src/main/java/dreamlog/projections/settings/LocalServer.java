package dreamlog.projections.settings;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The rules that keep the {@code local} provider on this machine. */
public final class LocalServer {
    private static final String OCTET = "(?:25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)";

    /** Only names that need no resolver to be believed, and no user, query or fragment to hide another host behind. */
    private static final String LOOPBACK =
            "(?i:https?://(?:localhost|127(?:\\." + OCTET + "){3}|\\[::1]))(?::([1-9]\\d{0,4}))?(?:/[\\w./~-]*)?";

    private static final int HIGHEST_PORT = 65_535;

    private LocalServer() {}

    /** Why the provider cannot be used as set up; empty if it can, or is not listed. */
    public static Optional<String> problem(Settings settings) {
        if (!settings.list(Setting.JUDGE_PROVIDERS).contains("local")) {
            return Optional.empty();
        }
        Matcher url = Pattern.compile(LOOPBACK)
                .matcher(settings.text(Setting.JUDGE_LOCAL_URL).strip());
        if (!url.matches() || (url.group(1) != null && Integer.parseInt(url.group(1)) > HIGHEST_PORT)) {
            return Optional.of("judge.local.url must be a loopback address, such as http://127.0.0.1:8080.");
        }
        if (settings.text(Setting.JUDGE_LOCAL_MODEL).strip().matches("(?is).*[:-]cloud")) {
            return Optional.of(
                    "judge.local.model names a cloud model, which the server would forward. Name one that runs on this machine.");
        }
        return Optional.empty();
    }
}
