package dreamlog.pipeline.sources.facts;

import static java.nio.charset.StandardCharsets.UTF_8;

import dreamlog.events.FactEvent.Features;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.ForeignDb;
import dreamlog.pipeline.home.Reporter;
import dreamlog.pipeline.home.Times;
import dreamlog.projections.settings.Settings;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Reads holographic's database, of any generation, in one short transaction. */
final class HolographicStore {
    private static final int KNOWN_HISTORY_SCHEMA = 2;
    private static final Set<String> ORIGINS = Set.of("said", "confirmed", "inferred");

    private final ForeignDb db;
    private final Map<String, String> meta = new HashMap<>();
    private final Map<String, List<VersionRow>> versions = new LinkedHashMap<>();
    private final Map<String, List<StoredFact.Confirmation>> confirmations = new HashMap<>();
    private final Map<String, StoredFact.Merge> merges = new HashMap<>();
    private final Map<String, List<String>> tombstones = new TreeMap<>();
    private final Map<String, StoredFact> facts = new LinkedHashMap<>();
    private final Set<String> skipped = new TreeSet<>();

    private record VersionRow(
            long id,
            String content,
            String status,
            @Nullable Instant recordedAt,
            @Nullable String origin) {}

    private HolographicStore(ForeignDb db) {
        this.db = db;
    }

    static StoreSnapshot read(Path file, Context context) {
        try (ForeignDb db = new ForeignDb(file, context.patience())) {
            return db.snapshot(() -> new HolographicStore(db).readAll(context.reporter()));
        }
    }

    private StoreSnapshot readAll(Reporter reporter) {
        Set<String> columns = db.columns("facts");
        if (!columns.containsAll(List.of("fact_id", "content"))) {
            throw db.damaged("it has no table of facts");
        }
        Features features = new Features(has("fact_versions"), has("fact_confirmations"), has("fact_merges"));
        readHistory(features);
        db.rows(
                "SELECT fact_id, " + bounded("content") + ", "
                        + StoredFact.cut(ForeignDb.selecting(columns, "category")) + ", "
                        + StoredFact.cut(ForeignDb.selecting(columns, "tags")) + ", "
                        + ForeignDb.selecting(
                                columns, "trust_score", "retrieval_count", "helpful_count", "created_at", "updated_at")
                        + " FROM facts ORDER BY fact_id",
                this::addLive);
        versions.keySet().forEach(this::addClosed);
        skipped.forEach(id -> reporter.warn(
                "Fact " + id + " is empty or over " + StoredFact.MAX_LENGTH + " characters, and was not read."));
        boolean tooNew = !meta.getOrDefault("history_schema", "0").matches("[0-" + KNOWN_HISTORY_SCHEMA + "]");
        if (tooNew) {
            reporter.warn(
                    "The fact store is of a newer kind than this Dreamlog knows, so a missing fact is not taken as removed. Upgrade Dreamlog.");
        }
        String key = meta.getOrDefault("tombstone_key", "");
        return new StoreSnapshot(
                key,
                db.lastId("facts"),
                features,
                facts,
                skipped,
                tooNew ? StoreSnapshot.Absence.UNKNOWN : StoreSnapshot.Absence.REMOVED,
                key,
                tombstones);
    }

    private static @Nullable String origin(String stored) {
        return ORIGINS.contains(stored) ? stored.intern() : null;
    }

    private boolean has(String table) {
        return !db.columns(table).isEmpty();
    }

    private static String bounded(String column) {
        // By bytes too, because length() stops at a NUL.
        return "CASE WHEN octet_length(" + column + ") <= " + 4 * StoredFact.MAX_LENGTH + " AND length(" + column
                + ") <= " + StoredFact.MAX_LENGTH + " THEN CAST(" + column + " AS BLOB) END";
    }

    private static String text(ResultSet row, int column) throws SQLException {
        byte[] bytes = row.getBytes(column);
        return bytes == null ? "" : new String(bytes, UTF_8).strip();
    }

    private static @Nullable Instant time(ResultSet row, int column) throws SQLException {
        return Times.parse(row.getString(column)).orElse(null);
    }

    private void readHistory(Features features) {
        if (has("meta")) {
            db.rows("SELECT key, value FROM meta", row -> meta.put(text(row, 1), text(row, 2)) == null);
        }
        if (has("forgotten")) {
            db.rows(
                    "SELECT fact_id, digests FROM forgotten",
                    row -> tombstones.put(
                                    text(row, 1),
                                    Settings.json(text(row, 2))
                                            .map(Settings::strings)
                                            .orElse(List.of()))
                            == null);
        }
        if (features.history()) {
            String origin = ForeignDb.selecting(db.columns("fact_versions"), "src_origin");
            db.rows(
                    "SELECT fact_id, version_id, " + bounded("content") + ", status, recorded_at, " + origin
                            + " FROM fact_versions ORDER BY version_id",
                    row -> versions.computeIfAbsent(text(row, 1), id -> new ArrayList<>(1))
                            .add(new VersionRow(
                                    row.getLong(2),
                                    text(row, 3),
                                    text(row, 4).intern(),
                                    time(row, 5),
                                    origin(text(row, 6)))));
        }
        if (features.confirmations()) {
            db.rows(
                    "SELECT fact_id, confirmed_at, session_id FROM fact_confirmations ORDER BY confirmed_at, session_id",
                    row -> confirmations
                            .computeIfAbsent(text(row, 1), id -> new ArrayList<>())
                            .add(new StoredFact.Confirmation(
                                    Objects.requireNonNullElse(time(row, 2), Instant.EPOCH),
                                    !text(row, 3).startsWith("cron_"))));
        }
        if (features.merges()) {
            db.rows(
                    "SELECT from_fact_id, into_fact_id, into_version_id FROM fact_merges",
                    row -> merges.put(text(row, 1), new StoredFact.Merge(text(row, 2), row.getLong(3))) == null);
        }
    }

    /** An older writer may have changed the row without a version; the row wins. */
    private boolean addLive(ResultSet row) throws SQLException {
        String id = text(row, 1);
        String content = text(row, 2);
        if (content.isEmpty()) {
            return skipped.add(id);
        }
        VersionRow current = null;
        for (VersionRow version : versions.getOrDefault(id, List.of())) {
            current = version.status().equals("current") && version.content().equals(content) ? version : current;
        }
        Instant created = time(row, 8);
        Instant updated = time(row, 9);
        facts.put(
                id,
                new StoredFact(
                        id,
                        content,
                        text(row, 3).intern(),
                        text(row, 4),
                        StoredFact.trustFrom(row.getObject(5)),
                        Math.max(0, row.getInt(6)),
                        Math.max(0, row.getInt(7)),
                        created,
                        updated,
                        current == null ? null : current.recordedAt(),
                        current == null ? null : current.id(),
                        current == null ? null : current.origin(),
                        earlier(id, content),
                        confirmations.getOrDefault(id, List.of()),
                        false,
                        null,
                        null));
        return true;
    }

    /** A fact with versions but no row was merged or ended. If it is neither, an older writer removed it. */
    private void addClosed(String id) {
        if (facts.containsKey(id) || skipped.contains(id)) {
            return;
        }
        List<VersionRow> all = versions.getOrDefault(id, List.of());
        StoredFact.Merge merge = merges.get(id);
        all.stream()
                .filter(version -> !version.status().equals("corrected"))
                .reduce((older, newer) -> newer)
                .filter(last -> !last.content().isEmpty()
                        && (merge != null || last.status().equals("ended")))
                .ifPresent(last -> facts.put(
                        id,
                        new StoredFact(
                                id,
                                last.content(),
                                "general",
                                "",
                                StoredFact.USUAL_TRUST,
                                0,
                                0,
                                all.get(0).recordedAt(),
                                null,
                                last.recordedAt(),
                                last.id(),
                                last.origin(),
                                earlier(id, last.content()),
                                List.of(),
                                merge == null,
                                merge,
                                null)));
    }

    private List<StoredFact.Version> earlier(String id, String content) {
        List<StoredFact.Version> earlier = new ArrayList<>(0);
        for (VersionRow version : versions.getOrDefault(id, List.of())) {
            if (!version.content().isEmpty() && !version.content().equals(content)) {
                earlier.add(new StoredFact.Version(version.content(), version.recordedAt()));
            }
        }
        return earlier;
    }
}
