package dreamlog.ops.simulation;

import dreamlog.ops.sample.SampleDb;
import java.nio.file.Path;

/** A copy of one of Hermes's databases. Restoring it takes the ids back too, so they are given out again. */
final class Backup {
    private final SampleDb db;
    private final Path copy;
    private final Runnable restoreTruth;

    /** Takes the copy. {@code restoreTruth} resets what the simulation knows of the database to what it knows now. */
    Backup(SampleDb db, Path copy, Runnable restoreTruth) {
        this.db = db;
        this.copy = copy;
        this.restoreTruth = restoreTruth;
        db.run("VACUUM INTO ?", copy.toString());
    }

    void restore() {
        db.run("ATTACH ? AS backup", copy.toString());
        String tables = db.run(
                "SELECT group_concat(name) FROM backup.sqlite_schema WHERE type = 'table' AND name != 'sqlite_sequence'");
        db.transaction(() -> {
            for (String table : (tables + ",sqlite_sequence").split(",", -1)) {
                db.run("DELETE FROM main." + table);
                db.run("INSERT INTO main." + table + " SELECT * FROM backup." + table);
            }
        });
        db.run("DETACH backup");
        restoreTruth.run();
    }
}
