package dreamlog.projections.ledger;

import dreamlog.events.Decisions.Shown;
import dreamlog.events.Section;
import java.util.Set;

/** The names under which shown items rest, beside the keys of the fact sections. */
public final class Buckets {
    public static final String STALE_ENTRIES = "md_decays";
    public static final String PRESSURE = "memory_pressure";
    public static final String APPROVED_MERGES = "merges_approved";
    public static final String BRIDGE = "bridge_unavailable";
    public static final String PROBE_MISSING = "probe_missing";

    /** An entry was rewritten after a question. It is no question itself, so it needs no acknowledgement. */
    public static final String REWRITTEN_ENTRIES = "md_rewritten";

    /** Ends a rest at once. Its key is the resting item's bucket and key, joined by a space. */
    public static final String LIFTED = "lifted";

    public static final Set<String> LOSS_ALERTS = Set.of("memory_loss", "entry_truncated");

    /** These rest until something changes, however long that takes. */
    static final Set<String> UNTIL_LIFTED =
            Set.of(Section.CONTRADICTED.key(), Section.QUARANTINED.key(), PROBE_MISSING);

    private Buckets() {}

    public static Shown lifting(String bucket, String key) {
        return new Shown(LIFTED, bucket + " " + key);
    }
}
