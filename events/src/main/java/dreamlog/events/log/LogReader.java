package dreamlog.events.log;

import dreamlog.events.Failure;
import dreamlog.events.Recorded;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A log opened for reading. It changes no byte on disk, and checks every record that it hands out. */
public final class LogReader implements AutoCloseable {
    static final String QUEUE = "queue";

    final KeyFile keys;
    final FrameQueue queue;
    private final SealedTexts texts;
    private final MessageDigest sha = Frame.sha256();
    private FrameQueue.@Nullable Reader follower;
    private Position followed = Position.START;

    LogReader(Path folder, boolean readOnly) {
        keys = KeyFile.open(folder);
        try {
            queue = FrameQueue.open(folder.resolve(QUEUE), readOnly);
        } catch (Failure e) {
            keys.close();
            throw e;
        }
        texts = new SealedTexts(keys, queue);
    }

    /** Whether a log was ever started in the folder, even if it is damaged now. */
    public static boolean existsIn(Path folder) {
        if (Files.exists(folder.resolve(QUEUE))) {
            return true;
        }
        if (folder.resolve(KeyFile.NAME).toFile().length() == 0) {
            return false;
        }
        try (KeyFile keys = KeyFile.open(folder)) {
            return keys.head().seq() > 0;
        } catch (LogDamaged e) {
            // A crash while the first tables were being made.
            return false;
        }
    }

    public static LogReader open(Path folder) {
        if (!existsIn(folder)) {
            throw new Failure("There is no log in " + folder + " yet. Run `dreamlog night` first.");
        }
        return new LogReader(folder, true);
    }

    /** Hands out every event after a position, in order, and returns the position at the end. */
    public Position read(Position after, Consumer<Recorded> events) {
        return read(after, type -> true, events);
    }

    /** As {@link #read(Position, Consumer)}, but decodes only the events whose type name is wanted. */
    public Position read(Position after, Predicate<String> types, Consumer<Recorded> events) {
        Payload.Assembler assembler = new Payload.Assembler();
        return verify(after, frame -> {
            Payload payload = assembler.add(frame);
            if (payload != null && types.test(payload.type())) {
                events.accept(new Recorded(payload.seq(), payload.event()));
            }
        });
    }

    /** Visits the sequence number and type name of every event, without decoding any. */
    public Position types(BiConsumer<Long, String> visitor) {
        return verify(Position.START, frame -> {
            if (frame.first()) {
                visitor.accept(frame.seq(), frame.type());
            }
        });
    }

    Position verify(Position after, Consumer<Frame> frames) {
        // The head is read first: a writer may add records meanwhile, and a log ahead of its head is normal.
        Position head = keys.head();
        FrameQueue.Reader reader = readerAfter(after);
        byte[] hash = HexFormat.of().parseHex(after.hash());
        long seq = after.seq();
        for (Frame frame = reader.next(); frame != null; frame = reader.next()) {
            seq++;
            if (frame.seq() != seq || !frame.follows(hash, sha)) {
                throw new LogDamaged("record " + seq + (frame.seq() == seq ? " fails its hash" : " is missing"));
            }
            if (frame.format() != Frame.FORMAT) {
                throw new Failure(
                        "Record " + seq + " has log format " + frame.format() + ". Upgrade Dreamlog to open this log.");
            }
            if (seq == head.seq() && !frame.position().equals(head)) {
                throw new LogDamaged("record " + seq + " is not the one that its key file knows");
            }
            hash = frame.hash();
            frames.accept(frame);
        }
        if (seq < head.seq()) {
            throw new LogDamaged("it ends at record " + seq + " but " + head.seq() + " were written");
        }
        follower = reader;
        followed = new Position(seq, HexFormat.of().formatHex(hash));
        return followed;
    }

    private FrameQueue.Reader readerAfter(Position after) {
        FrameQueue.Reader previous = follower;
        follower = null;
        if (previous != null && followed.equals(after)) {
            return previous;
        }
        if (previous != null) {
            previous.close();
        }
        FrameQueue.Reader reader = queue.reader();
        if (after.seq() > 0 && !isAt(reader, after)) {
            reader.close();
            throw new LogDamaged("record " + after.seq() + " is not the one that was read before");
        }
        return reader;
    }

    /** Whether this log passes through a position, so that reading can resume there. */
    public boolean holds(Position position) {
        try (FrameQueue.Reader reader = queue.reader()) {
            return isAt(reader, position);
        }
    }

    private static boolean isAt(FrameQueue.Reader reader, Position position) {
        Frame frame = reader.at(position.seq());
        return frame != null && frame.position().equals(position);
    }

    public SealedTexts texts() {
        return texts;
    }

    public Digests digests() {
        return new Digests(keys.digestKey());
    }

    /** Whether a forget may be unfinished. It costs no reading of the log. */
    public boolean forgetUnderWay() {
        return keys.forgetUnderWay();
    }

    public int highestProposal() {
        return keys.highestProposal();
    }

    /** Checks what the chain does not cover: the key file, and that every key still opens its text. */
    public void checkKeys(Position end) {
        keys.checkIntegrity();
        texts.forEach(end.seq(), (id, text) -> {});
    }

    @Override
    public void close() {
        if (follower != null) {
            follower.close();
        }
        texts.close();
        queue.close();
        keys.close();
    }
}
