package dreamlog.projections.ledger;

import dreamlog.events.Decisions.Alert;
import dreamlog.events.Decisions.Shown;
import dreamlog.events.Section;
import java.util.List;
import java.util.Set;

/** The names under which shown items rest, beside the keys of the fact sections. */
public final class Buckets {
    public static final String STALE_ENTRIES = "md_decays";
    public static final String PRESSURE = "memory_pressure";
    public static final String APPROVED_MERGES = "merges_approved";
    public static final String BACKLOG = "reader_behind";
    public static final String BRIDGE = "bridge_unavailable";
    public static final String PROBE_MISSING = "probe_missing";

    public static final String SECRET_IN_MEMORY = "secret_in_memory";
    public static final String MESSAGES_UNAVAILABLE = "messages_unavailable";
    public static final String STORE_UNREADABLE = "fact_store_unreadable";
    public static final String EXTRACTION_UNANSWERED = "extraction_unanswered";

    /** Its key is the alert's kind. */
    public static final String ALERT = "alert";

    private static final Set<String> LASTING_ALERTS =
            Set.of(MESSAGES_UNAVAILABLE, STORE_UNREADABLE, EXTRACTION_UNANSWERED);

    /** An entry was rewritten after a question. It is no question itself, so it needs no acknowledgement. */
    public static final String REWRITTEN_ENTRIES = "md_rewritten";

    /** Ends a rest at once. Its key is the resting item's bucket and key, joined by a space. */
    public static final String LIFTED = "lifted";

    public static final Set<String> LOSS_ALERTS = Set.of("memory_loss", "entry_truncated");

    /** These rest until something changes, however long that takes. */
    static final Set<String> UNTIL_LIFTED =
            Set.of(Section.CONTRADICTED.key(), Section.QUARANTINED.key(), PROBE_MISSING, SECRET_IN_MEMORY);

    private Buckets() {}

    public static Shown lifting(String bucket, String key) {
        return new Shown(LIFTED, bucket + " " + key);
    }

    /** False for an alert that is in the report only because its trouble lasts. */
    public static boolean isNews(Alert alert, List<Shown> shown) {
        return !LASTING_ALERTS.contains(alert.kind()) || shown.contains(new Shown(ALERT, alert.kind()));
    }
}
