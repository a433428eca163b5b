package dreamlog.ops.sample;

import dreamlog.projections.rendering.Json;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;

/** A holographic store, left as its {@code fact_store} tool would leave it. */
public final class SampleStore {
    public static final String TOMBSTONE_KEY = "000102030405060708090a0b0c0d0e0f";

    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT).withZone(ZoneOffset.UTC);

    private final SampleDb db;
    private final boolean history;

    SampleStore(SampleDb db, boolean history) {
        this.db = db;
        this.history = history;
        db.run(
                "CREATE TABLE IF NOT EXISTS facts (fact_id INTEGER PRIMARY KEY AUTOINCREMENT, content TEXT NOT NULL UNIQUE, category TEXT DEFAULT 'general',"
                        + " tags TEXT DEFAULT '', trust_score REAL DEFAULT 0.5, retrieval_count INTEGER DEFAULT 0, helpful_count INTEGER DEFAULT 0,"
                        + " created_at TIMESTAMP, updated_at TIMESTAMP)");
        if (history) {
            db.run(
                    "CREATE TABLE IF NOT EXISTS fact_versions (version_id INTEGER PRIMARY KEY AUTOINCREMENT, fact_id INTEGER NOT NULL, content TEXT NOT NULL,"
                            + " status TEXT NOT NULL DEFAULT 'current', recorded_at TEXT NOT NULL, src_origin TEXT)");
            db.run("CREATE INDEX IF NOT EXISTS idx_versions_fact ON fact_versions(fact_id)");
            db.run("CREATE TABLE IF NOT EXISTS meta (key TEXT PRIMARY KEY, value TEXT)");
            db.run(
                    "CREATE TABLE IF NOT EXISTS forgotten (fact_id INTEGER PRIMARY KEY, forgotten_at TEXT NOT NULL, digests TEXT NOT NULL)");
            db.run(
                    "CREATE TABLE IF NOT EXISTS fact_confirmations (fact_id INTEGER NOT NULL, confirmed_at TEXT NOT NULL, session_id TEXT)");
            db.run(
                    "CREATE TABLE IF NOT EXISTS fact_merges (from_fact_id INTEGER PRIMARY KEY, into_fact_id INTEGER NOT NULL, into_version_id INTEGER NOT NULL)");
            db.run("INSERT OR IGNORE INTO meta VALUES ('history_schema', '1'), ('tombstone_key', ?)", TOMBSTONE_KEY);
        }
    }

    public SampleDb db() {
        return db;
    }

    /** Adds a fact that a person said, and returns its id. */
    public long add(String text, Instant at) {
        return add(text, "said", at);
    }

    public long add(String text, String origin, Instant at) {
        double trust = !history ? 0.5 : origin.equals("inferred") ? 0.4 : 0.6;
        long id = Long.parseLong(db.run(
                "INSERT INTO facts (content, trust_score, created_at, updated_at) VALUES (?, ?, ?, ?) RETURNING fact_id",
                text,
                trust,
                TIME.format(at),
                TIME.format(at)));
        version(id, text, origin, at);
        return id;
    }

    public void change(long id, String text, Instant at) {
        db.transaction(() -> {
            db.run("UPDATE facts SET content = ?, updated_at = ? WHERE fact_id = ?", text, TIME.format(at), id);
            if (history) {
                close(id, "changed");
                db.run("DELETE FROM fact_confirmations WHERE fact_id = ?", id);
                version(id, text, "said", at);
            }
        });
    }

    public void confirm(long id, String session, Instant at) {
        db.run("INSERT INTO fact_confirmations VALUES (?, ?, ?)", id, TIME.format(at), session);
        db.run("UPDATE facts SET trust_score = min(1, trust_score + 0.05) WHERE fact_id = ?", id);
    }

    public void end(long id) {
        db.transaction(() -> {
            close(id, "ended");
            db.run("DELETE FROM facts WHERE fact_id = ?", id);
        });
    }

    public void merge(long copy, long into) {
        db.transaction(() -> {
            close(copy, "merged");
            db.run("DELETE FROM facts WHERE fact_id = ?", copy);
            db.run(
                    "INSERT INTO fact_merges SELECT ?, fact_id, version_id FROM fact_versions WHERE fact_id = ? AND status = 'current'",
                    copy,
                    into);
        });
    }

    /** With history this leaves tombstones, for the fact and its merged copies; without, no trace. */
    public void forget(long id, Instant at, String... digests) {
        db.transaction(() -> {
            db.run("DELETE FROM facts WHERE fact_id = ?", id);
            if (history) {
                db.run(
                        "INSERT OR IGNORE INTO forgotten VALUES (?, ?, ?)",
                        id,
                        TIME.format(at),
                        Json.line(Json.strings(List.of(digests))));
                db.run(
                        "INSERT OR IGNORE INTO forgotten SELECT from_fact_id, ?, '[]' FROM fact_merges WHERE into_fact_id = ?",
                        TIME.format(at),
                        id);
                db.run("DELETE FROM fact_versions WHERE fact_id IN (SELECT fact_id FROM forgotten)");
                db.run("DELETE FROM fact_merges WHERE from_fact_id IN (SELECT fact_id FROM forgotten)");
            }
        });
    }

    private void version(long id, String text, String origin, Instant at) {
        if (history) {
            db.run(
                    "INSERT INTO fact_versions (fact_id, content, recorded_at, src_origin) VALUES (?, ?, ?, ?)",
                    id,
                    text,
                    TIME.format(at),
                    origin);
        }
    }

    private void close(long id, String status) {
        db.run("UPDATE fact_versions SET status = ? WHERE fact_id = ? AND status = 'current'", status, id);
    }
}
