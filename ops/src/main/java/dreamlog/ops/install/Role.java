package dreamlog.ops.install;

import dreamlog.pipeline.home.Delivery;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.settings.Settings;
import java.util.Locale;

/** The three cron jobs. Their scripts' names are fixed, since existing jobs name them. */
public enum Role {
    NIGHT("nightly memory consolidation", "0 3 * * *", Delivery.NIGHT),
    EXTRACT("extract candidate facts", "30 2 * * 1", Delivery.EXTRACT),
    SWEEP("clean copies of forgotten facts", "*/15 * * * *", Delivery.SWEEP);

    /** A note should arrive when people are awake. */
    static final String MORNING = "0 8 * * *";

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

    /** Once Dreamlog writes memory itself, the night has no agent turn. */
    public boolean wakesAgent(Settings settings) {
        return wakesAgent() && !(this == NIGHT && settings.writesMemory());
    }

    String schedule(Settings settings) {
        return wakesAgent() == wakesAgent(settings) ? schedule : MORNING;
    }

    public boolean expected(Settings settings) {
        return settings.list(Setting.EXPECTED_ROLES).contains(key());
    }

    public String prompt() {
        return wakesAgent() ? Shipped.skillFile("prompts/" + key() + ".md").strip() : "";
    }
}
