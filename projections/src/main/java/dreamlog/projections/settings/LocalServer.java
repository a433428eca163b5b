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

    /** Why the server of these two settings cannot be used; empty if it can. */
    public static Optional<String> problem(Settings settings, Setting address, Setting model) {
        Matcher url = Pattern.compile(LOOPBACK).matcher(settings.text(address).strip());
        if (!url.matches() || (url.group(1) != null && Integer.parseInt(url.group(1)) > HIGHEST_PORT)) {
            return Optional.of(address.key() + " must be a loopback address, such as http://127.0.0.1:8080.");
        }
        if (settings.text(model).strip().matches("(?is).*[:-]cloud")) {
            return Optional.of(model.key()
                    + " names a cloud model, which the server would forward. Name one that runs on this machine.");
        }
        return Optional.empty();
    }
}
