package dreamlog.events.log;

import dreamlog.events.EventJson;
import dreamlog.events.Failure;
import dreamlog.events.Finding.Mention;
import dreamlog.events.Linking;
import dreamlog.events.Recorded;
import dreamlog.events.Relay;
import dreamlog.events.TextId;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.Collections;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A log opened for reading. It changes no byte on disk, and checks every record that it hands out. */
public final class LogReader implements AutoCloseable {
    static final String QUEUE = "queue";

    final KeyFile keys;
    final FrameQueue queue;
    long bytesChecked;
    private final SealedTexts texts;
    private final Contents contents = new Contents();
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
        texts = new SealedTexts(keys, queue, contents);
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
        Decoder decoder = new Decoder(events);
        Position end = verify(after, frame -> decoder.add(frame, payload -> types.test(payload.type())));
        decoder.relay.finish();
        return end;
    }

    /**
     * Hands out the wanted events after a position and checks those alone, each against its neighbour's hash. The rest
     * cost next to nothing, which suits a look for a few events in a long log.
     */
    public void skim(Position after, Wanted wanted, Consumer<Recorded> events) {
        Decoder decoder = new Decoder(events);
        skimFrames(after, wanted, (frame, previousHash) -> {
            check(frame, frame.seq(), previousHash);
            decoder.add(frame, payload -> true);
        });
        decoder.relay.finish();
    }

    /**
     * Hands out each recorded link to one of these texts. The nights' findings are most of a log, so those are searched
     * and neither decoded whole nor checked.
     */
    void linksTo(Set<TextId> subjects, Consumer<Mention> links) {
        Payload.Assembler assembler = new Payload.Assembler();
        skimFrames(Position.START, Wanted.ofType(EventJson.typesOf(Linking.class)::contains), (frame, previousHash) -> {
            Payload payload = assembler.add(frame);
            if (payload != null) {
                payload.linksTo(subjects).forEach(links);
            }
        });
    }

    /** Hands out the frames of the wanted events, each with the hash of the one before. */
    private void skimFrames(Position after, Wanted wanted, BiConsumer<Frame, byte[]> frames) {
        Position head = keys.head();
        byte[] hash = HexFormat.of().parseHex(after.hash());
        long seq = after.seq();
        boolean taking = false;
        try (FrameQueue.Reader reader = readerAt(after)) {
            while (true) {
                long passed = taking ? seq : contents.next(seq + 1, wanted) - 1;
                if (passed > seq) {
                    hash = Optional.ofNullable(reader.at(passed))
                            .orElseThrow(() -> new LogDamaged("record " + passed + " is missing"))
                            .hash();
                    seq = passed;
                }
                Frame frame = reader.next();
                if (frame == null) {
                    break;
                }
                if (frame.seq() != ++seq) {
                    throw new LogDamaged("record " + seq + " is missing");
                }
                contents.note(frame);
                taking = frame.first() ? wanted.test(seq, frame.type()) : taking;
                if (taking) {
                    frames.accept(frame, hash);
                }
                taking &= !frame.last();
                hash = frame.hash();
            }
        }
        requireHead(seq, head);
    }

    /** Chooses events by their sequence number and type name. It may be asked about one event twice. */
    public interface Wanted {
        boolean test(long seq, String type);

        static Wanted ofType(Predicate<String> types) {
            return (seq, type) -> types.test(type);
        }
    }

    private static final class Decoder {
        final Payload.Assembler assembler = new Payload.Assembler();
        final Relay<Payload, Recorded> relay;

        Decoder(Consumer<Recorded> events) {
            relay = new Relay<>(payload -> new Recorded(payload.seq(), payload.event()), events);
        }

        void add(Frame frame, Predicate<Payload> wanted) {
            Payload payload = assembler.add(frame);
            if (payload != null && wanted.test(payload)) {
                relay.add(payload, payload.size());
            }
        }
    }

    private void check(Frame frame, long seq, byte[] previousHash) {
        if (frame.seq() != seq || !frame.follows(previousHash, sha)) {
            throw new LogDamaged("record " + seq + (frame.seq() == seq ? " fails its hash" : " is missing"));
        }
        if (frame.format() > Frame.FORMAT) {
            throw new Failure(
                    "Record " + seq + " has log format " + frame.format() + ". Upgrade Dreamlog to open this log.");
        }
    }

    private static void requireHead(long lastSeq, Position head) {
        if (lastSeq < head.seq()) {
            throw new LogDamaged("it ends at record " + lastSeq + " but " + head.seq() + " were written");
        }
    }

    /** The type name of the event with this sequence number; empty if the log ends before it. */
    public Optional<String> typeOf(long seq) {
        return texts.frameAt(seq).map(Frame::type);
    }

    Position verify(Position after, Consumer<Frame> frames) {
        return verify(after, Collections.emptyIterator(), frames);
    }

    /** A record that equals the one just written in its place has a sound hash, so that is not worked out again. */
    Position verify(Position after, Iterator<Frame> written, Consumer<Frame> frames) {
        // The head is read first: a writer may add records meanwhile, and a log ahead of its head is normal.
        Position head = keys.head();
        FrameQueue.Reader reader = readerAfter(after);
        byte[] hash = HexFormat.of().parseHex(after.hash());
        long seq = after.seq();
        for (Frame frame = reader.next(); frame != null; frame = reader.next()) {
            seq++;
            if (!written.hasNext() || !written.next().sameAs(frame)) {
                check(frame, seq, hash);
            }
            if (seq == head.seq() && !frame.position().equals(head)) {
                throw new LogDamaged("record " + seq + " is not the one that its key file knows");
            }
            hash = frame.hash();
            bytesChecked += frame.size();
            frames.accept(frame);
        }
        requireHead(seq, head);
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
        return readerAt(after);
    }

    private FrameQueue.Reader readerAt(Position after) {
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
