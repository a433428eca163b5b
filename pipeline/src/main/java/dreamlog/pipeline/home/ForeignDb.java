package dreamlog.pipeline.home;

import dreamlog.events.Failure;
import dreamlog.events.NightEvent.Availability;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteException;

/** One of Hermes's SQLite files, opened read-only. No transaction outlives a call, since a reader can hold Hermes up. */
public final class ForeignDb implements AutoCloseable {
    private static final int BUSY = 5;
    private static final int LOCKED = 6;
    private static final int PROTOCOL = 15;

    /** No such table, corrupt, a value too big, not a database. Any other code is the machine's trouble, not the file's. */
    private static final Set<Integer> DAMAGE = Set.of(1, 11, 18, 26);

    private final Path file;
    private final Connection connection;
    private final Map<String, PreparedStatement> statements = new HashMap<>();

    /** A source could not be read. That is never the same as an empty one. */
    public static final class Unreadable extends Failure {
        private static final long serialVersionUID = 1L;

        private final Availability availability;

        public Unreadable(Availability availability, String message) {
            super(message);
            this.availability = availability;
        }

        public Availability availability() {
            return availability;
        }
    }

    public interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    public ForeignDb(Path file, Duration patience) {
        this.file = file;
        SQLiteConfig config = new SQLiteConfig();
        config.setReadOnly(true);
        config.setBusyTimeout((int) patience.toMillis());
        try {
            // As a URI, so that a "#" or "?" in the path stays part of it.
            connection = config.createConnection("jdbc:sqlite:" + file.toUri());
        } catch (SQLException e) {
            throw unreadable(e);
        }
    }

    public <T> List<T> rows(String sql, RowReader<T> reader, Object... values) {
        List<T> all = new ArrayList<>();
        visit(sql, row -> all.add(reader.read(row)), values);
        return all;
    }

    /** Reads rows for as long as the reader answers true. */
    public void visit(String sql, RowReader<Boolean> reader, Object... values) {
        try {
            PreparedStatement statement = statements.get(sql);
            if (statement == null) {
                statement = connection.prepareStatement(sql);
                statements.put(sql, statement);
            }
            for (int i = 0; i < values.length; i++) {
                statement.setObject(i + 1, values[i]);
            }
            try (ResultSet rows = statement.executeQuery()) {
                boolean wanted = true;
                while (wanted && rows.next()) {
                    wanted = reader.read(rows);
                }
            }
        } catch (SQLException e) {
            throw unreadable(e);
        }
    }

    /** The first column of the first row; 0 if there is none or it is null. */
    public long number(String sql, Object... values) {
        return rows(sql, row -> row.getLong(1), values).stream().findFirst().orElse(0L);
    }

    /** In lower case. Empty if there is no such table. */
    public Set<String> columns(String table) {
        return Set.copyOf(rows("SELECT lower(name) FROM pragma_table_info(?)", row -> row.getString(1), table));
    }

    /** The columns as a select list, with NULL for each that this generation of the schema lacks. */
    public static String selecting(Set<String> present, String... columns) {
        return Arrays.stream(columns)
                .map(column -> present.contains(column) ? column : "NULL")
                .collect(Collectors.joining(", "));
    }

    /** The highest id that an AUTOINCREMENT table has given out. */
    public long lastId(String table) {
        return columns("sqlite_sequence").isEmpty()
                ? 0
                : number("SELECT seq FROM sqlite_sequence WHERE name = ?", table);
    }

    /** Runs several queries on one snapshot. */
    public <T> T snapshot(Supplier<T> queries) {
        try (Statement statement = connection.createStatement()) {
            statement.execute("BEGIN");
            T result = queries.get();
            statement.execute("COMMIT");
            return result;
        } catch (SQLException e) {
            throw unreadable(e);
        }
    }

    public Unreadable damaged(String fault) {
        return new Unreadable(
                Availability.DAMAGED,
                file + " cannot be read: " + fault + ". Check it with `hermes doctor`, or restore it from a backup.");
    }

    private Unreadable unreadable(SQLException e) {
        int code = e.getErrorCode() & 0xff;
        if (code == BUSY || code == LOCKED || code == PROTOCOL) {
            return new Unreadable(
                    Availability.UNAVAILABLE, file + " is locked by another process. The next run tries again.");
        }
        if (!Files.isReadable(file)) {
            return new Unreadable(
                    Availability.UNAVAILABLE, file + " is not readable. Run Dreamlog as the user who owns the home.");
        }
        String name = e instanceof SQLiteException known ? known.getResultCode().name() : "SQL error";
        return DAMAGE.contains(code)
                ? damaged("it is damaged or not the database that we expect (" + name + ")")
                : new Unreadable(
                        Availability.UNAVAILABLE,
                        file + " cannot be opened just now (" + name
                                + "). Check its folder's permissions, the free space and `ulimit -f`.");
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            throw unreadable(e);
        }
    }
}
