package dreamlog.ops.simulation;

import dreamlog.ops.sample.SampleDb;

/** Hermes holding one of its databases locked. It goes on writing to it; nobody else can read it. */
final class Outage {
    private final SampleDb db;
    private boolean on;

    Outage(SampleDb db) {
        this.db = db;
    }

    boolean on() {
        return on;
    }

    void set(boolean locked) {
        on = locked;
        db.run(locked ? "PRAGMA locking_mode = EXCLUSIVE" : "PRAGMA locking_mode = NORMAL");
        // SQLite takes the lock, and gives it up, at the next write.
        db.transaction(() -> db.run("UPDATE sqlite_sequence SET seq = seq"));
    }
}
