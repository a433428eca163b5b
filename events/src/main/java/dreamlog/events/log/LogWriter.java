package dreamlog.events.log;

import dreamlog.events.Event;
import dreamlog.events.Failure;
import dreamlog.events.Finding.Mention;
import dreamlog.events.LogEvent.LogStarted;
import dreamlog.events.LogEvent.Purged;
import dreamlog.events.Recorded;
import dreamlog.events.Sealer;
import dreamlog.events.TextId;
import dreamlog.events.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The log on disk, open for appending.
 *
 * <p>A write commits the keys, appends and forces the records, reads them back, and only then advances the head. So a
 * log ahead of its head is normal, and one behind it is damaged.
 */
public final class LogWriter implements WritableLog {
    static final String WRITE_LOCK = "write.lock";
    static final String DIGEST_KEY = "digest.key";
    static final int DIGEST_KEY_BYTES = 32;

    /** A mapped write to a full disk fails late and corrupts its record, so we stop well before. */
    private static final long SPARE_BYTES = 64L << 20;

    private static final long BATCH_BYTES = 4L << 20;

    private final Path folder;
    private final LogReader reader;
    private final @Nullable Object identity;
    private final Consumer<WritePoint> watcher;
    private final Batch batch = new Batch();
    private final Digests digests;
    private Position stored = Position.START;
    private long lastEvent;

    private LogWriter(Path folder, Consumer<WritePoint> watcher) {
        this.folder = folder;
        this.watcher = watcher;
        identity = identityOf(folder);
        reader = new LogReader(folder, false);
        try {
            digests = reader.digests();
        } catch (Failure e) {
            reader.close();
            throw e;
        }
    }

    /** Opens the log in a folder, starting one if there is none. */
    public static LogWriter open(Path folder, Instant now, Consumer<WritePoint> watcher) {
        try (HomeLock lock = HomeLock.waitFor(folder.resolve(WRITE_LOCK))) {
            if (!LogReader.existsIn(folder)) {
                requireSpace(folder, 0);
                createKeys(folder).close();
                installQueue(folder, draftQueue(folder, queue -> queue.append(firstFrame(now))));
            } else if (PrivateFiles.exposed(folder) || PrivateFiles.exposed(folder.resolve(KeyFile.NAME))) {
                // A backup restores no modes.
                PrivateFiles.restrictTree(folder);
            }
            // An earlier release kept prints of names and texts there, which no forget looks for.
            Files.deleteIfExists(folder.resolve("pairs"));
            return new LogWriter(folder, watcher);
        } catch (IOException e) {
            throw Failure.ofFile("create the log in", folder, e);
        }
    }

    static Frame firstFrame(Instant now) {
        return Frame.cut("LogStarted", Payload.encode(new LogStarted(now), List.of()), Position.START, Frame.sha256())
                .get(0);
    }

    /** The digest key has a second copy: without it, a lost key file would let forgotten texts be copied again. */
    static KeyFile createKeys(Path folder) throws IOException {
        Path copy = folder.resolve(DIGEST_KEY);
        byte[] key = new byte[DIGEST_KEY_BYTES];
        if (copy.toFile().length() == key.length) {
            key = Files.readAllBytes(copy);
        } else {
            new SecureRandom().nextBytes(key);
        }
        KeyFile keys = KeyFile.create(folder, key);
        PrivateFiles.replace(copy, keys.digestKey());
        return keys;
    }

    /** A queue is built aside and then renamed, so that a crash never leaves half of one in place. */
    static Path draftQueue(Path folder, Consumer<FrameQueue> fill) throws IOException {
        Path draft = folder.resolve(LogReader.QUEUE + ".draft");
        PrivateFiles.deleteTree(draft);
        PrivateFiles.createFolder(draft);
        try (FrameQueue queue = FrameQueue.create(draft)) {
            fill.accept(queue);
            queue.force();
        }
        PrivateFiles.restrictTree(draft);
        PrivateFiles.forceFolder(draft);
        return draft;
    }

    static void installQueue(Path folder, Path draft) throws IOException {
        Files.move(draft, folder.resolve(LogReader.QUEUE), StandardCopyOption.ATOMIC_MOVE);
        PrivateFiles.forceFolder(folder);
    }

    static void requireSpace(Path folder, long bytes) {
        if (folder.toFile().getUsableSpace() < SPARE_BYTES + bytes) {
            throw new Failure(
                    "The disk that holds " + folder + " is nearly full, so nothing more was written. Free at least "
                            + (((SPARE_BYTES + bytes) >> 20) + 1) + " MiB and run the command again.");
        }
    }

    private static @Nullable Object identityOf(Path folder) {
        try {
            return Files.readAttributes(FrameQueue.fileIn(folder.resolve(LogReader.QUEUE)), BasicFileAttributes.class)
                    .fileKey();
        } catch (IOException e) {
            return null;
        }
    }

    @Override
    public Turn takeTurn() {
        HomeLock lock = HomeLock.waitFor(folder.resolve(WRITE_LOCK));
        if (!Objects.equals(identity, identityOf(folder))) {
            lock.close();
            throw new Failure("The log was repaired or replaced meanwhile. Run the command again.");
        }
        return lock::close;
    }

    @Override
    public void readNew(Consumer<Recorded> events) {
        if (!batch.frames.isEmpty()) {
            throw new IllegalStateException("An earlier write was left unfinished");
        }
        stored = reader.read(stored, recorded -> {
            lastEvent = recorded.seq();
            events.accept(recorded);
        });
    }

    @Override
    public boolean resumeAt(Position position) {
        if (!reader.holds(position)) {
            return false;
        }
        stored = position;
        lastEvent = position.seq();
        return true;
    }

    @Override
    public Recorded add(Function<Sealer, ? extends Event> build) {
        if (batch.bytes > BATCH_BYTES) {
            flush();
        }
        return batch.add(position(), build, reader.texts()::remember);
    }

    @Override
    public void flush() {
        if (batch.frames.isEmpty()) {
            return;
        }
        requireSpace(folder, batch.bytes);
        reader.keys.commit(lastEvent, batch.keys);
        watcher.accept(WritePoint.KEYS_COMMITTED);
        for (Frame frame : batch.frames) {
            reader.queue.append(frame);
            watcher.accept(WritePoint.RECORD_APPENDED);
        }
        try {
            reader.queue.force();
        } catch (IOException e) {
            throw Failure.ofFile("write the log in", folder, e);
        }
        Position end = reader.verify(stored, batch.frames.iterator(), frame -> {});
        if (!end.equals(batch.end())) {
            throw new LogDamaged("record " + (end.seq() + 1) + " could not be read back");
        }
        reader.keys.moveHead(end);
        stored = end;
        lastEvent = end.seq();
        batch.clear();
        watcher.accept(WritePoint.HEAD_ADVANCED);
    }

    @Override
    public Position position() {
        return batch.frames.isEmpty() ? stored : batch.end();
    }

    @Override
    public Texts texts() {
        return reader.texts();
    }

    @Override
    public void forEachText(Predicate<byte[]> sieve, BiConsumer<TextId, String> visitor) {
        flush();
        reader.texts().sift(stored.seq(), sieve, visitor);
    }

    @Override
    public void linksTo(Set<TextId> subjects, Consumer<Mention> links) {
        flush();
        reader.linksTo(subjects, links);
    }

    @Override
    public void rereadWhere(LogReader.Wanted wanted, Consumer<Recorded> events) {
        flush();
        reader.skim(Position.START, wanted, events);
    }

    @Override
    public Optional<String> typeOf(long seq) {
        flush();
        return reader.typeOf(seq);
    }

    @Override
    public Set<TextId> keyless(Collection<TextId> texts) {
        return reader.keys.lacking(
                texts.stream().filter(text -> !batch.keys.containsKey(text)).toList());
    }

    @Override
    public void recognise(TextId id, String text) {
        reader.texts().remember(id, text);
    }

    @Override
    public long bytesChecked() {
        return reader.bytesChecked;
    }

    @Override
    public void dropTexts() {
        flush();
        reader.texts().drop();
    }

    @Override
    public Digests digests() {
        return digests;
    }

    @Override
    public int highestProposal() {
        return reader.highestProposal();
    }

    @Override
    public void reserveProposals(int upTo) {
        reader.keys.reserveProposals(upTo);
    }

    @Override
    public void noteForget(Purged purged) {
        reader.keys.noteForget(purged);
        watcher.accept(WritePoint.FORGET_NOTED);
    }

    @Override
    public void markForgetUnderWay(boolean underWay) {
        flush();
        reader.keys.markForgetUnderWay(underWay);
    }

    @Override
    public void deleteKeys(Collection<TextId> texts) {
        dropTexts();
        reader.keys.delete(texts);
        watcher.accept(WritePoint.KEYS_DESTROYED);
    }

    @Override
    public void destroyKeys(Collection<TextId> texts) {
        dropTexts();
        reader.keys.destroy(texts);
        watcher.accept(WritePoint.KEYS_DESTROYED);
    }

    @Override
    public void close() {
        reader.close();
    }
}
