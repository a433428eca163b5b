package dreamlog.ops.install;

import dreamlog.projections.settings.Setting;
import dreamlog.projections.settings.Settings;
import java.util.Locale;

/** The three cron jobs. Their scripts' names are fixed, since existing jobs name them. */
public enum Role {
    NIGHT("nightly memory consolidation", "0 3 * * *", "dream-precheck.py"),
    EXTRACT("extract candidate facts", "30 2 * * 1", "dream-extract-precheck.py"),
    SWEEP("clean copies of forgotten facts", "*/15 * * * *", "dream-forget-sweep.py");

    private final String title;
    private final String schedule;
    private final String script;

    Role(String title, String schedule, String script) {
        this.title = title;
        this.schedule = schedule;
        this.script = script;
    }

    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    String title() {
        return title;
    }

    String schedule() {
        return schedule;
    }

    public String script() {
        return script;
    }

    public boolean wakesAgent() {
        return this != SWEEP;
    }

    public boolean expected(Settings settings) {
        return settings.list(Setting.EXPECTED_ROLES).contains(key());
    }

    public String prompt() {
        return wakesAgent() ? Shipped.skillFile("prompts/" + key() + ".md").strip() : "";
    }
}
