package dreamlog.events;

import java.util.Locale;

/** The sections of the report that list facts. */
public enum Section {
    PROMOTIONS,
    NEW_FACTS,
    CONFLICTS,
    CONTRADICTED,
    EPHEMERAL_EVENTS,
    EXPIRED_EVENTS,
    FACT_DECAYS,
    TRUST_FEEDBACK,
    CONFIRM,
    CONFIRM_ASK,
    KEYWORDS_NEEDED,
    QUARANTINED;

    /** The section's key in the report. */
    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }
}
