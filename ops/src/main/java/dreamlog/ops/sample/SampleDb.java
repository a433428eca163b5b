package dreamlog.ops.sample;

import dreamlog.events.Failure;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;

/** A WAL database that is written as Hermes writes its own. */
public final class SampleDb implements AutoCloseable {
    private final Connection connection;
    private final Map<String, PreparedStatement> statements = new HashMap<>();

    SampleDb(Path file) {
        SQLiteConfig config = new SQLiteConfig();
        config.setJournalMode(SQLiteConfig.JournalMode.WAL);
        config.setSynchronous(SQLiteConfig.SynchronousMode.OFF);
        config.setBusyTimeout(10_000);
        config.setGetGeneratedKeys(false);
        try {
            connection = config.createConnection("jdbc:sqlite:" + file.toUri());
        } catch (SQLException e) {
            throw new Failure("Cannot create " + file + ". Check the folder's permissions.", e);
        }
    }

    /** Runs a statement, and returns the first value that it gives as text; empty if it gives none. */
    public String run(String sql, @Nullable Object... values) {
        try {
            PreparedStatement statement = statements.get(sql);
            if (statement == null) {
                statement = connection.prepareStatement(sql);
                statements.put(sql, statement);
            }
            for (int i = 0; i < values.length; i++) {
                statement.setObject(i + 1, values[i]);
            }
            if (!statement.execute()) {
                return "";
            }
            try (ResultSet rows = statement.getResultSet()) {
                return rows.next() ? Objects.requireNonNullElse(rows.getString(1), "") : "";
            }
        } catch (SQLException e) {
            throw new Failure("Cannot write the sample home (" + e.getMessage() + ").", e);
        }
    }

    public void transaction(Runnable work) {
        run("BEGIN IMMEDIATE");
        work.run();
        run("COMMIT");
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            throw new Failure("Cannot close the sample home.", e);
        }
    }
}
