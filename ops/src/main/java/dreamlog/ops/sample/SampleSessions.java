package dreamlog.ops.sample;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A {@code state.db} with the columns that we read. */
public final class SampleSessions {
    public static final String GROUP = "-1001000000001";

    private final SampleDb db;

    SampleSessions(SampleDb db, boolean current) {
        this.db = db;
        db.run(
                "CREATE TABLE IF NOT EXISTS sessions (id TEXT PRIMARY KEY, source TEXT NOT NULL, user_id TEXT, session_key TEXT, chat_id TEXT,"
                        + " chat_type TEXT, thread_id TEXT, display_name TEXT, origin_json TEXT, parent_session_id TEXT)");
        db.run(
                "CREATE TABLE IF NOT EXISTS messages (id INTEGER PRIMARY KEY AUTOINCREMENT, session_id TEXT NOT NULL, role TEXT NOT NULL, content TEXT,"
                        + " tool_calls TEXT, timestamp REAL NOT NULL, observed INTEGER DEFAULT 0, active INTEGER NOT NULL DEFAULT 1,"
                        + " compacted INTEGER NOT NULL DEFAULT 0"
                        + (current ? ", display_kind TEXT, message_uid TEXT)" : ")"));
        db.run("CREATE INDEX IF NOT EXISTS idx_messages_session ON messages(session_id, timestamp)");
    }

    public SampleDb db() {
        return db;
    }

    /** Opens a session unless it is there, and returns its id. A chat id that starts with a minus is a group. */
    public String session(String id, String source, @Nullable String chat) {
        String type = chat == null ? null : chat.startsWith("-") ? "group" : "dm";
        db.run(
                "INSERT OR IGNORE INTO sessions (id, source, chat_id, chat_type, user_id) VALUES (?, ?, ?, ?, ?)",
                id,
                source,
                chat,
                type,
                "dm".equals(type) ? chat : null);
        return id;
    }

    /** A session at the terminal as current Hermes stores it, with an id such as {@code local-3fa9}. */
    public String local(String id, String source) {
        db.run(
                "INSERT OR IGNORE INTO sessions (id, source, chat_id, chat_type, user_id) VALUES (?1, ?2, ?1, 'dm', 'local-owner')",
                id,
                source);
        return id;
    }

    /** Stores a row as it is given, and returns its id. */
    public long row(String session, String role, String content, Instant at) {
        return Long.parseLong(db.run(
                "INSERT INTO messages (session_id, role, content, timestamp) VALUES (?, ?, ?, ?) RETURNING id",
                session,
                role,
                content,
                at.toEpochMilli() / 1000.0));
    }

    /** A person writes to the trusted group. */
    public long say(String speaker, String words, Instant at) {
        return row(group(), "user", "[" + speaker + "] " + words, at);
    }

    public long reply(String speaker, String quote, String words, Instant at) {
        return row(group(), "user", "[Replying to: \"" + quote + "\"]\n\n[" + speaker + "] " + words, at);
    }

    /** A person's own session in the trusted group. Unlike the shared one, it gives their account. */
    public String member(String name, String account) {
        db.run(
                "INSERT OR IGNORE INTO sessions (id, source, chat_id, chat_type, user_id, session_key, origin_json) VALUES (?1, 'telegram', ?2, 'group', ?3, 'agent:main:telegram:group:' || ?2 || ':' || ?3, json_object('user_name', ?4))",
                "member" + account,
                GROUP,
                account,
                name);
        return "member" + account;
    }

    public String group() {
        return session("group", "telegram", GROUP);
    }

    /** A cron job hands a gate's payload to the agent, which answers. */
    public void cronRun(String payload, String answer, Instant at) {
        String session = session("cron_0123456789ab_" + at.getEpochSecond(), "cron", null);
        row(session, "user", "## Script Output\n```\n" + payload + "\n```", at);
        row(session, "assistant", answer, at.plusSeconds(20));
    }

    /** Compacts a session in place: a summary, then copies of the last messages under new ids. */
    public void compact(String session, int kept, Instant at) {
        db.transaction(() -> {
            String first = db.run(
                    "SELECT min(id) FROM (SELECT id FROM messages WHERE session_id = ? AND active ORDER BY id DESC LIMIT ?)",
                    session,
                    kept);
            long summary =
                    row(session, "user", "[CONTEXT COMPACTION — REFERENCE ONLY] Earlier turns were summarised.", at);
            long from = first.isEmpty() ? summary : Long.parseLong(first);
            db.run(
                    "INSERT INTO messages (session_id, role, content, timestamp) SELECT session_id, role, content, timestamp FROM messages"
                            + " WHERE session_id = ? AND active AND id >= ? AND id < ? ORDER BY id",
                    session,
                    from,
                    summary);
            db.run(
                    "UPDATE messages SET active = 0, compacted = id < ? WHERE session_id = ? AND active AND id < ?",
                    from,
                    session,
                    summary);
        });
    }

    public void rewind(long row) {
        db.run("UPDATE messages SET active = 0, compacted = 0 WHERE id = ?", row);
    }
}
