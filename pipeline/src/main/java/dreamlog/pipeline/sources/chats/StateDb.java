package dreamlog.pipeline.sources.chats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dreamlog.events.Chat;
import dreamlog.events.Failure;
import dreamlog.events.SessionEvent.SessionsRead;
import dreamlog.pipeline.home.ForeignDb;
import dreamlog.pipeline.home.TextFiles;
import dreamlog.pipeline.home.Times;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.settings.ChatTrust;
import dreamlog.projections.settings.Settings;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The queries that we ask of {@code state.db}, in either generation of its schema. Each is one short read. */
public final class StateDb implements AutoCloseable {
    /** A larger message is passed over. */
    public static final int MAX_MESSAGE_BYTES = TextFiles.MIB;

    private static final int PAGE_ROWS = 1000;
    private static final int PAGE_BYTES = 4 * TextFiles.MIB;
    private static final int MAX_ANCESTORS = 50;
    private static final int HEAD_ROWS = 50;
    private static final String SUMMARY = "substr(content, 1, 9) IN ('[CONTEXT ', '[PRIOR CO')";
    private static final int QUESTION_ROWS_BACK = 500;
    static final int QUESTION_SECONDS = 24 * 3600;
    private static final String TURN_END =
            "CAST(substr(CAST(content AS BLOB), -" + MAX_MESSAGE_BYTES / 16 + ") AS BLOB)";

    private final ForeignDb db;
    private final Set<String> columns;
    private final Set<String> sessionColumns;
    private final Map<String, Session> sessions = new HashMap<>();
    private final Map<String, Boolean> rotated = new HashMap<>();
    private final NavigableMap<Instant, Long> lastRowsBefore = new TreeMap<>();

    /**
     * A session. Its chat has the source of a machine ancestor, if it has one.
     *
     * @param shared whether several people write to it, so that only a prefix names the speaker
     * @param local set if the gateway stored it as a chat of its own, though it is the terminal
     */
    record Session(
            Chat chat,
            @Nullable String userId,
            @Nullable String userName,
            boolean shared,
            @Nullable Local local,
            @Nullable String folder) {
        /** The source by which settings would distrust it. */
        String surface() {
            return local == null ? chat.source() : local.surface();
        }
    }

    /** How the gateway stored a session at the terminal. */
    record Local(String surface, String chatId, @Nullable String userId) {
        /** How a release that took it for a chat began a message's digest. Hermes may have rewritten the source since. */
        Stream<String> earlierSpeakers() {
            return Stream.of("cli", "tui", "gui", "acp", "local")
                    .map(source -> source + ":" + chatId + ":\n" + userId + "\n");
        }
    }

    /**
     * A row that may hold a person's turn, or a compaction summary.
     *
     * @param content null if it is over the limit
     * @param standing whether it is live or was summarised away, rather than taken back or superseded
     */
    record Row(
            long id,
            String sessionId,
            double timestamp,
            @Nullable String content,
            boolean byPerson,
            boolean observed,
            boolean live,
            boolean standing,
            @Nullable String uid) {
        Instant at() {
            return Instant.ofEpochMilli(Math.round(timestamp * 1000));
        }
    }

    public StateDb(Path file, Duration patience) {
        db = new ForeignDb(file, patience);
        try {
            columns = db.columns("messages");
            sessionColumns = db.columns("sessions");
            if (!columns.containsAll(List.of("id", "session_id", "role", "content", "timestamp"))) {
                throw db.damaged("it has no table of messages");
            }
        } catch (Failure e) {
            db.close();
            throw e;
        }
    }

    boolean hasSessions() {
        return !sessionColumns.isEmpty();
    }

    /** The end of the table now. Its generation is the cursor's, unless ids have gone back or been reused. */
    SessionsRead end(Optional<SessionsRead> cursor) {
        return db.snapshot(() -> {
            long last = db.number("SELECT max(id) FROM messages");
            long given = Math.max(last, db.lastId("messages"));
            int generation = cursor.map(seen -> {
                        boolean reused = timestampOf(seen.lastRow())
                                .filter(at -> at != seen.lastRowAt())
                                .isPresent();
                        return given < seen.lastRow() || reused ? seen.generation() + 1 : seen.generation();
                    })
                    .orElse(1);
            return new SessionsRead(
                    generation,
                    last,
                    timestampOf(last).orElse(0.0),
                    db.number("SELECT count(*) FROM messages"),
                    timestampOf(db.number("SELECT min(id) FROM messages"))
                            .map(seconds -> Instant.ofEpochSecond(seconds.longValue()))
                            .filter(Times::plausible)
                            .orElse(null));
        });
    }

    private Optional<Double> timestampOf(long row) {
        return db.rows("SELECT timestamp FROM messages WHERE id = ?", found -> found.getDouble(1), row).stream()
                .findAny()
                .filter(Double::isFinite);
    }

    long countBetween(long afterRow, long lastRow) {
        return db.number("SELECT count(*) FROM messages WHERE id > ? AND id <= ?", afterRow, lastRow);
    }

    /** Ascending. */
    long[] allIds() {
        LongStream.Builder ids = LongStream.builder();
        db.rows("SELECT id FROM messages", row -> ids.add(row.getLong(1)));
        return ids.build().sorted().toArray();
    }

    /** The id just before the first row that is this recent. Timestamps are not ordered like ids. */
    long lastRowBefore(Instant from) {
        // A search goes through the whole index, unless one for an earlier time has shown where to start.
        Map.Entry<Instant, Long> earlier = lastRowsBefore.floorEntry(from);
        double seconds = from.toEpochMilli() / 1000.0;
        long end = db.number("SELECT max(id) FROM messages");
        long first = earlier == null
                ? db.number("SELECT min(+id) FROM messages WHERE timestamp >= ?", seconds)
                : db.number(
                        "SELECT min(id) FROM messages NOT INDEXED WHERE id > ? AND timestamp >= ?",
                        earlier.getValue(),
                        seconds);
        long last = first == 0 ? end : first - 1;
        lastRowsBefore.put(from, last);
        return last;
    }

    /** Visits rows by ascending id until none is left, so that a copy made meanwhile is seen after its original. */
    void scan(long afterRow, Instant from, Consumer<Row> visitor) {
        String sql = selectRows("NULL") + " WHERE id > ? AND timestamp >= ? AND octet_length(content) > 0 AND ("
                + person() + " OR (role = 'assistant' AND " + SUMMARY + ")) ORDER BY id";
        for (long after = afterRow; after >= 0; ) {
            Page page = new Page();
            db.visit(sql, page::take, after, from.toEpochMilli() / 1000.0);
            page.rows.forEach(visitor);
            after = page.goesOnAfter;
        }
    }

    /** The rows of one read. It ends by its bytes too, so that a run of long pastes does not fill the heap. */
    private static final class Page {
        final List<Row> rows = new ArrayList<>();
        long goesOnAfter = -1;
        private long bytes;

        boolean take(ResultSet found) throws SQLException {
            byte[] content = found.getBytes(4);
            Row row = row(found, content);
            rows.add(row);
            bytes += content == null ? 0 : content.length;
            goesOnAfter = rows.size() == PAGE_ROWS || bytes > PAGE_BYTES ? row.id() : -1;
            return goesOnAfter < 0;
        }
    }

    private String person() {
        return "(role = 'user' OR " + ForeignDb.selecting(columns, "observed") + " = 1)";
    }

    /**
     * Bytes, because SQLite's text functions stop at the NUL that marks structured content.
     *
     * @param ifTooLong what stands for content that is over the limit
     */
    private String selectRows(String ifTooLong) {
        return "SELECT id, session_id, timestamp, CASE WHEN octet_length(content) <= " + MAX_MESSAGE_BYTES
                + " THEN CAST(content AS BLOB) ELSE " + ifTooLong + " END, " + flags(person()) + ", "
                + ForeignDb.selecting(columns, "message_uid") + " FROM messages NOT INDEXED";
    }

    private static Row row(ResultSet row, byte @Nullable [] content) throws SQLException {
        int flags = row.getInt(5);
        return new Row(
                row.getLong(1),
                String.valueOf(row.getString(2)),
                row.getDouble(3),
                content == null ? null : new String(content, UTF_8),
                (flags & 1) != 0,
                (flags & 2) != 0,
                (flags & 4) != 0,
                (flags & 12) != 0,
                row.getString(6));
    }

    /** Whether a row is a person's, observed, live and compacted, as the bits of one column: each costs a call into SQLite. */
    private String flags(String person) {
        return "coalesce(" + person + " AND coalesce(" + ForeignDb.selecting(columns, "display_kind")
                + ", '') IN ('', 'steer'), 0)"
                + " + 2 * (coalesce(" + ForeignDb.selecting(columns, "observed") + ", 0) <> 0) + 4 * (coalesce("
                + ForeignDb.selecting(columns, "active") + ", 1) <> 0)"
                + " + 8 * (coalesce(" + ForeignDb.selecting(columns, "compacted") + ", 0) <> 0)";
    }

    Session session(String id) {
        return session(id, 0);
    }

    private Session session(String id, int depth) {
        Session known = sessions.get(id);
        if (known == null) {
            String sql = "SELECT "
                    + ForeignDb.selecting(
                            sessionColumns,
                            "source",
                            "chat_id",
                            "chat_type",
                            "thread_id",
                            "user_id",
                            "session_key",
                            "display_name",
                            "origin_json",
                            "parent_session_id",
                            "created_source",
                            "cwd")
                    + " FROM sessions WHERE id = ?";
            List<List<@Nullable String>> found = hasSessions() ? db.rows(sql, StateDb::texts, id) : List.of();
            // A row without its session could be anyone's, unless there are no sessions at all.
            String source = hasSessions() ? "unknown" : "";
            known = found.isEmpty()
                    ? new Session(
                            new Chat(id.startsWith("cron_") ? "cron" : source, null, null, null),
                            null,
                            null,
                            false,
                            null,
                            null)
                    : sessionOf(id, found.get(0), depth);
            sessions.put(id, known);
        }
        return known;
    }

    private static List<@Nullable String> texts(ResultSet row) throws SQLException {
        List<@Nullable String> texts = new ArrayList<>();
        for (int column = 1; column <= row.getMetaData().getColumnCount(); column++) {
            String text = row.getString(column);
            texts.add(text == null || text.isBlank() ? null : text.strip());
        }
        return texts;
    }

    private Session sessionOf(String id, List<@Nullable String> fields, int depth) {
        String source = Objects.requireNonNullElse(fields.get(0), "").toLowerCase(Locale.ROOT);
        String chatId = fields.get(1);
        if (Chat.ownSession(chatId == null ? id : chatId)) {
            // Hermes rewrites the source of its own sessions to "local". One that has no platform is a job's.
            String created = source.equals("local") ? Objects.requireNonNullElse(fields.get(9), source) : source;
            source = created.isEmpty() ? "cron" : created.toLowerCase(Locale.ROOT);
        }
        String type = fields.get(2);
        String parentId = fields.get(8);
        Chat chat = new Chat(source, chatId, type == null ? null : type.toLowerCase(Locale.ROOT), fields.get(3));
        Session parent = parentId == null || depth == MAX_ANCESTORS ? null : session(parentId, depth + 1);
        if (parent != null
                && (ChatTrust.alwaysMachine(parent.chat().source())
                        || (chatId == null
                                && chat.chatless()
                                && parent.chat().source().equals(chat.source())))) {
            // A child of a cron job is a machine too, and one made by rotation may lack its parent's chat.
            return parent;
        }
        String userId = fields.get(4);
        if (chatId != null && chat.id() == null) {
            return new Session(chat, null, null, false, new Local(source, chatId, userId), folderOf(fields.get(10)));
        }
        String key = fields.get(5);
        boolean shared = !chat.direct()
                && !chat.chatless()
                && !(userId != null && key != null && namesMember(key, chat, userId));
        String name = Optional.ofNullable(fields.get(7))
                .flatMap(Settings::json)
                .map(origin -> origin.path("user_name").asText(""))
                .filter(found -> !found.isBlank())
                .map(TextFiles::wellFormed)
                .orElse(chat.direct() ? fields.get(6) : null);
        // A gateway's folder says nothing of what its chats are about.
        return new Session(chat, userId, name, shared, null, chat.chatless() ? folderOf(fields.get(10)) : null);
    }

    private static @Nullable String folderOf(@Nullable String path) {
        return path == null
                ? null
                : Arrays.stream(path.split("[/\\\\]", -1))
                        .filter(part -> !part.isBlank())
                        .reduce((parent, child) -> child)
                        .map(TextFiles::wellFormed)
                        .orElse(null);
    }

    /** WhatsApp, Signal and Feishu end a member's key with an alias of the user's id. A shared key ends with the chat or thread. */
    private static boolean namesMember(String key, Chat chat, String userId) {
        return key.endsWith(":" + userId)
                || (key.contains(":" + chat.id() + ":") && !key.endsWith(":" + chat.thread()));
    }

    /** Whether a compaction ended the session and copied its turns to a child, which leaves the originals live. */
    boolean rotated(String sessionId) {
        return sessionColumns.contains("end_reason")
                && rotated.computeIfAbsent(
                        sessionId,
                        id -> db.number("SELECT count(*) FROM sessions WHERE id = ? AND end_reason = 'compression'", id)
                                > 0);
    }

    /** Whether a compaction's summary comes soon after a row, in its session, stamped within so many seconds of it. */
    boolean summaryFollows(Row row, double seconds) {
        String sql =
                "SELECT count(*) FROM messages NOT INDEXED WHERE id > ? AND id <= ? AND session_id = ? AND abs(timestamp - ?) < ? AND "
                        + SUMMARY;
        return db.number(sql, row.id(), row.id() + HEAD_ROWS, row.sessionId(), row.timestamp(), seconds) > 0;
    }

    /** The agent's turn that a row directly follows in its session. */
    Optional<String> agentTurnBefore(Row row) {
        String sql = "SELECT CASE WHEN role = 'assistant' AND timestamp >= ? THEN " + TURN_END
                + " END FROM messages NOT INDEXED WHERE id < ? AND id >= ? AND session_id = ? AND role IN ('user', 'assistant') ORDER BY id DESC LIMIT 1";
        return db
                .rows(
                        sql,
                        found -> Optional.ofNullable(found.getBytes(1)),
                        row.timestamp() - QUESTION_SECONDS,
                        row.id(),
                        row.id() - QUESTION_ROWS_BACK,
                        row.sessionId())
                .stream()
                .flatMap(Optional::stream)
                .map(bytes -> Envelopes.decoded(new String(bytes, UTF_8)))
                .findAny();
    }

    /** What the agent finally answered to a gate's payload; empty if it has not, or its turn failed. */
    public Optional<String> answerTo(Instant generatedAt) {
        String stamp = "\"" + Json.stamp(generatedAt) + "\"";
        Instant from = generatedAt.minus(Duration.ofHours(1));
        String prompts =
                "SELECT id, session_id FROM messages NOT INDEXED WHERE id > ? AND role = 'user' AND timestamp >= ? AND (instr(content, ?) OR instr(content, ?))";
        String answers =
                "SELECT CAST(content AS BLOB) FROM messages WHERE session_id = ? AND id > ? AND role = 'assistant' AND octet_length(content) BETWEEN 1 AND "
                        + MAX_MESSAGE_BYTES + " AND coalesce(" + ForeignDb.selecting(columns, "tool_calls")
                        + ", '') IN ('', '[]', 'null') AND coalesce("
                        + ForeignDb.selecting(columns, "display_kind") + ", '') = '' ORDER BY id";
        return db
                .rows(
                        prompts,
                        row -> Map.entry(row.getLong(1), row.getString(2)),
                        lastRowBefore(from),
                        from.getEpochSecond(),
                        "\"generated_at\":" + stamp,
                        "\"generated_at\": " + stamp)
                .stream()
                .flatMap(prompt -> db
                        .rows(
                                answers,
                                row -> Envelopes.decoded(new String(row.getBytes(1), UTF_8)),
                                prompt.getValue(),
                                prompt.getKey())
                        .stream())
                .filter(answer -> !answer.isBlank() && !Envelopes.failureNotice(answer) && !Envelopes.summary(answer))
                .reduce((first, second) -> first + "\n" + second);
    }

    /**
     * Visits all that people ever said here, trusted or not, and each question that closes a turn of the agent, which a
     * message that follows it would be copied with. A row whose bytes do not pass the sieve may be left out.
     */
    public void everyTurn(Predicate<byte[]> sieve, Consumer<Heard> spoken, Consumer<String> questions) {
        String byId = selectRows("CASE WHEN role = 'assistant' THEN " + TURN_END + " END")
                + " WHERE id = ? AND timestamp >= 0";
        RowSifter.sift(
                db,
                person() + " OR role = 'assistant'",
                sieve,
                id -> db.rows(
                                byId,
                                found -> {
                                    byte[] content = found.getBytes(4);
                                    return content != null && RowSifter.passes(content, sieve)
                                            ? Optional.of(row(found, content))
                                            : Optional.<Row>empty();
                                },
                                id)
                        .forEach(row -> row.ifPresent(passed -> visitTurn(passed, spoken, questions))));
    }

    private void visitTurn(Row row, Consumer<Heard> spoken, Consumer<String> questions) {
        String content = Envelopes.decoded(requireNonNull(row.content()));
        Session session = session(row.sessionId());
        if (!row.byPerson()) {
            MessageCopier.closingQuestion(content).ifPresent(questions);
        } else if (!ChatTrust.alwaysMachine(session.chat().source()) && Times.plausible(row.at())) {
            spoken.accept(new Heard(session.chat(), row.at(), content, session.shared() || row.observed()));
        }
    }

    /** A stored turn, with its decorations still on. */
    public record Heard(Chat chat, Instant at, String content, boolean shared) {}

    @Override
    public void close() {
        db.close();
    }
}
