package dreamlog.events.log;

import dreamlog.events.EventJson;
import dreamlog.events.Failure;
import dreamlog.events.LogEvent.Purged;
import dreamlog.events.TextId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteOpenMode;

/**
 * The keys of all texts, and what must outlive a damaged queue: the head, the highest D-number and every forget.
 *
 * <p>A deleted key must leave no trace, hence ascending ids, {@code secure_delete}, a rollback journal that is
 * deleted, and a {@code VACUUM} after each purge. Any of the other choices leaves keys in free pages or in a WAL.
 */
final class KeyFile implements AutoCloseable {
    static final String NAME = "keys.db";
    private static final int BUSY_MS = 60_000;
    private static final int BATCH_ROWS = 4096;

    private final Path file;
    private final Connection connection;

    private KeyFile(Path file) {
        this.file = file;
        SQLiteConfig config = new SQLiteConfig();
        config.resetOpenMode(SQLiteOpenMode.CREATE);
        config.setBusyTimeout(BUSY_MS);
        config.setGetGeneratedKeys(false);
        config.setPragma(SQLiteConfig.Pragma.SECURE_DELETE, "true");
        // VACUUM would otherwise copy every key to a temporary file outside our folder.
        config.setTempStore(SQLiteConfig.TempStore.MEMORY);
        try {
            connection = config.createConnection("jdbc:sqlite:" + file.toUri());
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    static KeyFile open(Path folder) {
        if (!Files.exists(folder.resolve(NAME))) {
            throw new LogDamaged("its key file is missing");
        }
        return new KeyFile(folder.resolve(NAME));
    }

    /** Opens the file, first giving it its tables if a crash or a loss left it without them. */
    static KeyFile create(Path folder, byte[] digestKey) throws IOException {
        PrivateFiles.touch(folder.resolve(NAME));
        KeyFile keys = open(folder);
        keys.transaction(() -> {
            keys.update("CREATE TABLE IF NOT EXISTS keys (id INTEGER PRIMARY KEY, key BLOB NOT NULL)");
            keys.update("CREATE TABLE IF NOT EXISTS meta (name TEXT PRIMARY KEY, value TEXT NOT NULL)");
            keys.update("CREATE TABLE IF NOT EXISTS forgets (request INTEGER PRIMARY KEY, purged BLOB NOT NULL)");
            keys.update(
                    "INSERT OR IGNORE INTO meta VALUES ('digest_key', ?)",
                    HexFormat.of().formatHex(digestKey));
        });
        return keys;
    }

    byte[] digestKey() {
        return HexFormat.of()
                .parseHex(meta("digest_key").orElseThrow(() -> new LogDamaged("its key file is incomplete")));
    }

    Position head() {
        return meta("head")
                .map(head -> head.split(" ", 2))
                .map(parts -> new Position(Long.parseLong(parts[0]), parts[1]))
                .orElse(Position.START);
    }

    void moveHead(Position head) {
        transaction(() -> update("INSERT OR REPLACE INTO meta VALUES ('head', ?)", head.seq() + " " + head.hash()));
    }

    boolean forgetUnderWay() {
        return meta("forgetting").filter("true"::equals).isPresent();
    }

    void markForgetUnderWay(boolean underWay) {
        if (underWay != forgetUnderWay()) {
            transaction(
                    () -> update("INSERT OR REPLACE INTO meta VALUES ('forgetting', ?)", Boolean.toString(underWay)));
        }
    }

    int highestProposal() {
        return meta("highest_proposal").map(Integer::parseInt).orElse(0);
    }

    void reserveProposals(int upTo) {
        if (upTo > highestProposal()) {
            transaction(
                    () -> update("INSERT OR REPLACE INTO meta VALUES ('highest_proposal', ?)", Integer.toString(upTo)));
        }
    }

    /** Stores new keys, and drops any that a crash left for events after {@code lastEvent} that never reached the log. */
    void commit(long lastEvent, NavigableMap<TextId, byte[]> keys) {
        transaction(() -> {
            update("DELETE FROM keys WHERE id >= ?", TextId.of(lastEvent + 1, 0).value());
            try (PreparedStatement insert = connection.prepareStatement("INSERT INTO keys VALUES (?, ?)")) {
                int rows = 0;
                for (Map.Entry<TextId, byte[]> key : keys.entrySet()) {
                    insert.setLong(1, key.getKey().value());
                    insert.setBytes(2, key.getValue());
                    insert.addBatch();
                    if (++rows % BATCH_ROWS == 0) {
                        insert.executeBatch();
                    }
                }
                insert.executeBatch();
            }
        });
    }

    /** The keys of all texts in the events from one sequence number to another, both included. */
    Map<TextId, byte[]> keysBetween(long fromSeq, long toSeq) {
        Map<TextId, byte[]> keys = new HashMap<>();
        query(
                "SELECT id, key FROM keys WHERE id >= " + TextId.of(fromSeq, 0).value() + " AND id < "
                        + TextId.of(toSeq + 1, 0).value(),
                row -> keys.put(new TextId(row.getLong(1)), row.getBytes(2)));
        return keys;
    }

    /** The keys of a stretch of events, side by side in the order of their ids. */
    static final class Run {
        private static final int KEY_BYTES = 32;
        private long[] ids = new long[0];
        private byte[] keys = new byte[0];

        private int next;

        /** Like {@link #of}, it must be asked in ascending order. */
        boolean hasAnyOf(long seq) {
            return advanceTo(TextId.of(seq, 0)) && new TextId(ids[next]).seq() == seq;
        }

        byte @Nullable [] of(TextId text) {
            return advanceTo(text) && ids[next] == text.value()
                    ? Arrays.copyOfRange(keys, next * KEY_BYTES, (next + 1) * KEY_BYTES)
                    : null;
        }

        private boolean advanceTo(TextId text) {
            while (next < ids.length && ids[next] < text.value()) {
                next++;
            }
            return next < ids.length;
        }
    }

    /** As {@link #keysBetween}, for a pass over the whole log: SQLite joins the rows, which costs a quarter of fetching each. */
    Run runBetween(long fromSeq, long toSeq) {
        Run run = new Run();
        query(
                "SELECT json_group_array(id), CAST(group_concat(key, '') AS BLOB) FROM (SELECT id, key FROM keys WHERE id >= ? AND id < ? ORDER BY id) HAVING count(*) > 0",
                row -> {
                    try {
                        run.ids = EventJson.mapper().readValue(row.getBytes(1), long[].class);
                    } catch (IOException e) {
                        throw new LogDamaged("its key file is corrupt");
                    }
                    run.keys = Objects.requireNonNullElse(row.getBytes(2), run.keys);
                },
                TextId.of(fromSeq, 0).value(),
                TextId.of(toSeq + 1, 0).value());
        if (run.keys.length != run.ids.length * Run.KEY_BYTES) {
            throw new LogDamaged("its key file is corrupt");
        }
        return run;
    }

    /** Those of the texts that have no key. */
    Set<TextId> lacking(List<TextId> texts) {
        Set<TextId> lacking = new HashSet<>();
        if (!texts.isEmpty()) {
            String ids =
                    texts.stream().map(text -> Long.toString(text.value())).collect(Collectors.joining(",", "[", "]"));
            query(
                    "SELECT value FROM json_each(?) WHERE NOT EXISTS (SELECT 1 FROM keys WHERE keys.id = value)",
                    row -> lacking.add(new TextId(row.getLong(1))),
                    ids);
        }
        return lacking;
    }

    void destroy(Collection<TextId> texts) {
        delete(texts);
        try {
            update("VACUUM");
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    /** Until the next {@link #destroy}, a copy of such a key may lie in a page that SQLite has moved. */
    void delete(Collection<TextId> texts) {
        transaction(() -> {
            try (PreparedStatement delete = connection.prepareStatement("DELETE FROM keys WHERE id = ?")) {
                for (TextId text : texts) {
                    delete.setLong(1, text.value());
                    delete.executeUpdate();
                }
            }
        });
    }

    void noteForget(Purged purged) {
        transaction(() -> update("INSERT INTO forgets (purged) VALUES (?)", (Object) EventJson.write(purged)));
    }

    /** A forget that a crash stopped just after its note is worked out and noted again. Only that later note holds. */
    List<Purged> forgets() {
        List<Purged> forgets = new ArrayList<>();
        query("SELECT purged FROM forgets ORDER BY request", row -> {
            byte[] json = row.getBytes(1);
            try {
                Purged purged = (Purged) EventJson.read("Purged", json, 0, json.length);
                forgets.removeIf(earlier -> purged.request() > 0 && earlier.request() == purged.request());
                forgets.add(purged);
            } catch (IOException e) {
                throw new LogDamaged("its key file holds an unreadable forget");
            }
        });
        return forgets;
    }

    /** Replaces the list of forgets, after a repair has cut off records that they named. */
    void replaceForgets(List<Purged> forgets) {
        transaction(() -> {
            update("DELETE FROM forgets");
            for (Purged purged : forgets) {
                update("INSERT INTO forgets (purged) VALUES (?)", (Object) EventJson.write(purged));
            }
        });
    }

    void checkIntegrity() {
        query("PRAGMA quick_check(1)", row -> {
            if (!"ok".equals(row.getString(1))) {
                throw new LogDamaged("its key file is corrupt");
            }
        });
    }

    private Optional<String> meta(String name) {
        List<String> values = new ArrayList<>(1);
        query("SELECT value FROM meta WHERE name = '" + name + "'", row -> values.add(row.getString(1)));
        return values.stream().findFirst();
    }

    private interface Work {
        void run() throws SQLException;
    }

    private interface RowReader {
        void read(ResultSet row) throws SQLException;
    }

    private void query(String sql, RowReader reader, Object... values) {
        try (PreparedStatement statement = prepare(sql, values);
                ResultSet rows = statement.executeQuery()) {
            while (rows.next()) {
                reader.read(rows);
            }
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    private void update(String sql, Object... values) throws SQLException {
        try (PreparedStatement statement = prepare(sql, values)) {
            statement.executeUpdate();
        }
    }

    private PreparedStatement prepare(String sql, Object... values) throws SQLException {
        PreparedStatement statement = connection.prepareStatement(sql);
        for (int i = 0; i < values.length; i++) {
            statement.setObject(i + 1, values[i]);
        }
        return statement;
    }

    private void transaction(Work work) {
        try {
            update("BEGIN IMMEDIATE");
            work.run();
            update("COMMIT");
        } catch (SQLException e) {
            try {
                update("ROLLBACK");
            } catch (SQLException alreadyRolledBack) {
                e.addSuppressed(alreadyRolledBack);
            }
            throw failure(e);
        }
    }

    private Failure failure(SQLException e) {
        return switch (e.getErrorCode() & 0xff) {
            case 1, 11, 26 -> new LogDamaged("its key file is corrupt"); // no such table, corrupt, not a database
            case 13 ->
                new Failure(
                        "The disk that holds " + file
                                + " is full. Free some space, or raise `ulimit -f`, and run the command again.",
                        e);
            default ->
                new Failure(
                        "Cannot use " + file + " (" + e.getMessage()
                                + "). Check its permissions, the free space and `ulimit -f`.",
                        e);
        };
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            throw failure(e);
        }
    }
}
