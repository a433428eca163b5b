package dreamlog.ops.simulation;

import dreamlog.ops.sample.SampleSessions;
import dreamlog.ops.sample.SampleStore;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Hermes's facts: the real store, and what is true of each fact that it ever held. */
final class Store {
    private final SampleStore store;
    private final WallClock clock;
    private final boolean history;
    private final List<Row> rows = new ArrayList<>();

    /** A fact of the store. */
    static final class Row {
        final long id;
        final Topic topic;
        final Instant createdAt;
        String text;

        boolean live = true;
        boolean removed;

        /** Whether Dreamlog has surely read it in some version. */
        boolean seen;

        Row(long id, Topic topic, String text, Instant createdAt) {
            this.createdAt = createdAt;
            this.id = id;
            this.topic = topic;
            this.text = text;
        }

        Row copy() {
            Row copy = new Row(id, topic, text, createdAt);

            copy.live = live;
            copy.removed = removed;
            return copy;
        }

        String ref() {
            return Long.toString(id);
        }
    }

    Store(SampleStore store, WallClock clock, boolean history) {
        this.store = store;
        this.clock = clock;
        this.history = history;
        Topic.LASTING.forEach(text -> store.add(text, clock.instant()));
    }

    /** Without history, a store can neither end, merge nor confirm a fact. */
    boolean history() {
        return history;
    }

    Stream<Row> all() {
        return rows.stream();
    }

    Stream<Row> live() {
        return all().filter(row -> row.live);
    }

    Stream<Row> about(Topic topic) {
        return all().filter(row -> row.topic.equals(topic) && !row.removed);
    }

    /** The store refuses a text that it already has. */
    Stream<String> freeWordings(Topic topic) {
        return topic.wordings().stream().filter(text -> live().noneMatch(row -> row.text.equals(text)));
    }

    Row add(Topic topic, String text, String origin) {
        Row row = new Row(store.add(text, origin, clock.instant()), topic, text, clock.instant());
        rows.add(row);
        return row;
    }

    void change(Row row, String text) {
        store.change(row.id, text, clock.instant());
        row.text = text;
    }

    void confirm(Row row) {
        store.confirm(row.id, "chat" + SampleSessions.GROUP, clock.instant());
    }

    void retrieve(Row row) {
        store.db().run("UPDATE facts SET retrieval_count = retrieval_count + 1 WHERE fact_id = ?", row.id);
    }

    void end(Row row) {
        store.end(row.id);
        row.live = false;
    }

    void merge(Row copy, Row into) {
        store.merge(copy.id, into.id);
        copy.live = false;
    }

    /** Leaves tombstones if the store keeps history, and no trace if not. */
    void forget(Topic topic) {
        for (Row row : about(topic).toList()) {
            store.forget(row.id, clock.instant());
            row.live = false;
            row.removed = true;
        }
    }

    Backup backUp(Path copy) {
        List<Row> then = all().map(Row::copy).toList();
        return new Backup(store.db(), copy, () -> {
            rows.clear();
            then.forEach(row -> rows.add(row.copy()));
        });
    }

    void wasRead() {
        rows.forEach(row -> row.seen = true);
    }
}
