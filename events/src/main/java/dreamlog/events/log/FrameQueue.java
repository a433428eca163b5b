package dreamlog.events.log;

import static java.util.Objects.requireNonNull;

import dreamlog.events.Failure;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import net.openhft.chronicle.bytes.Bytes;
import net.openhft.chronicle.queue.ExcerptAppender;
import net.openhft.chronicle.queue.ExcerptTailer;
import net.openhft.chronicle.queue.impl.single.SingleChronicleQueue;
import net.openhft.chronicle.queue.impl.single.SingleChronicleQueueBuilder;
import net.openhft.chronicle.wire.DocumentContext;
import org.jspecify.annotations.Nullable;

/** Frames in a Chronicle queue. Chronicle detects no damage and does not wait for the disk, so callers check and we force. */
final class FrameQueue implements AutoCloseable {
    /** A record must fit a quarter of a block; a larger block would only swell the home's zip. */
    private static final int BLOCK_BYTES = 4 << 20;

    /** With a constant clock there is one file, and a clock that steps back cannot reorder it. */
    private static final String FILE = "19700101F.cq4";

    private static final int HEADER_BYTES = 4096;
    private static final String METADATA = "metadata.cq4t";
    private static final int METADATA_BYTES = 65_536;

    static {
        System.setProperty("chronicle.analytics.disable", "true");
        System.setProperty("chronicle.announcer.disable", "true");
        System.setProperty("chronicle.disk.monitor.disable", "true");
        // Writers hold our own file lock, so a lock that Chronicle finds taken belongs to a dead process.
        System.setProperty("queue.force.unlock.mode", "ALWAYS");
    }

    private final Path file;
    private final SingleChronicleQueue queue;
    private @Nullable ExcerptAppender appender;

    private FrameQueue(Path folder, boolean readOnly) {
        file = fileIn(folder);
        queue = SingleChronicleQueueBuilder.binary(folder)
                .blockSize(BLOCK_BYTES)
                .timeProvider(() -> 1L)
                .timeoutMS(500)
                .readOnly(readOnly)
                .build();
        if (!readOnly) {
            // Made now, because this is what fails if the metadata is damaged or the file may not grow.
            try {
                appender = queue.createAppender();
            } catch (RuntimeException | InternalError e) {
                queue.close();
                throw e;
            }
            appender.singleThreadedCheckDisabled(true);
        }
    }

    static Path fileIn(Path folder) {
        return folder.resolve(FILE);
    }

    static FrameQueue create(Path folder) {
        try {
            return new FrameQueue(folder, false);
        } catch (RuntimeException | InternalError e) {
            throw cannotWrite(folder, e);
        }
    }

    private static Failure cannotWrite(Path folder, Throwable cause) {
        return new Failure(
                "Cannot write the log in " + folder
                        + ". Check the free space, and that `ulimit -f` allows files of several MiB.",
                cause);
    }

    static FrameQueue open(Path folder, boolean readOnly) {
        if (fileIn(folder).toFile().length() < HEADER_BYTES) {
            throw new LogDamaged("its queue file is missing or empty");
        }
        if (missingBytes(folder) > 0) {
            // Reading a mapped page past the end of a file raises an error at some later, unrelated instruction.
            throw new LogDamaged("its queue file is cut short");
        }
        if (!Files.isReadable(fileIn(folder)) || !(readOnly || Files.isWritable(fileIn(folder)))) {
            throw new Failure("No permission for " + fileIn(folder) + ". Run Dreamlog as the user who owns the home.");
        }
        Path metadata = folder.resolve(METADATA);
        try {
            if (readOnly || metadata.toFile().length() >= METADATA_BYTES) {
                return new FrameQueue(folder, readOnly);
            }
        } catch (RuntimeException | InternalError e) {
            if (readOnly) {
                throw new LogDamaged("its queue cannot be opened");
            }
        }
        // That file holds only Chronicle's locks and settings, which a writer makes afresh. Writers hold our own lock.
        try {
            Files.deleteIfExists(metadata);
            FrameQueue queue = new FrameQueue(folder, false);
            PrivateFiles.restrictTree(folder);
            return queue;
        } catch (IOException | RuntimeException | InternalError e) {
            // This tells damage from a machine that will not let us write.
            open(folder, true).close();
            throw cannotWrite(folder, e);
        }
    }

    /** Chronicle maps whole blocks, each with a quarter of the next, and keeps the file just that long. */
    private static long missingBytes(Path folder) {
        long length = fileIn(folder).toFile().length();
        return length <= BLOCK_BYTES
                ? BLOCK_BYTES + BLOCK_BYTES / 4 - length
                : Math.floorMod(BLOCK_BYTES / 4 - length, BLOCK_BYTES);
    }

    /** A reader that starts at the first frame. */
    Reader reader() {
        try {
            ExcerptTailer tailer = queue.createTailer();
            // Callers take turns under a lock, from whichever thread.
            tailer.singleThreadedCheckDisabled(true);
            return new Reader(tailer);
        } catch (RuntimeException | InternalError e) {
            throw new LogDamaged("its queue cannot be read");
        }
    }

    void append(Frame frame) {

        try (DocumentContext document = requireNonNull(appender).writingDocument()) {
            try {
                document.wire().bytes().write(frame.bytes(), 0, frame.size());
            } catch (RuntimeException | InternalError e) {
                document.rollbackOnClose();
                throw e;
            }
        } catch (RuntimeException | InternalError e) {
            throw cannotWrite(requireNonNull(file.getParent()), e);
        }
    }

    void force() throws IOException {
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
            channel.force(true);
        }
    }

    @Override
    public void close() {
        if (appender != null) {
            appender.close();
        }
        queue.close();
    }

    static final class Reader implements AutoCloseable {
        /** Skipping this many frames is cheaper than a look-up in the queue's index. */
        private static final int NEAR = 64;

        private final ExcerptTailer tailer;
        private long nextSeq = 1;

        private Reader(ExcerptTailer tailer) {
            this.tailer = tailer;
        }

        /** Null at the end. */
        @Nullable
        Frame next() {
            byte[] bytes;
            try (DocumentContext document = tailer.readingDocument()) {
                if (!document.isPresent()) {
                    return null;
                }
                Bytes<?> stored = document.wire().bytes();
                bytes = new byte[(int) Math.min(stored.readRemaining(), BLOCK_BYTES / 4)];
                stored.read(bytes);
            } catch (RuntimeException | InternalError e) {
                throw new LogDamaged("record " + nextSeq + " cannot be read");
            }
            Frame frame = Frame.parse(bytes);
            if (frame == null) {
                throw new LogDamaged("record " + nextSeq + " is malformed");
            }
            nextSeq++;
            return frame;
        }

        /** The frame with this sequence number, or null if the log ends before it. */
        @Nullable
        Frame at(long seq) {
            if (seq < nextSeq || seq > nextSeq + NEAR) {
                Frame indexed = jumpTo(seq) ? next() : null;
                if (indexed != null && indexed.seq() == seq) {
                    return indexed;
                }
                // The index is outside the chain, so it is only a hint.
                tailer.toStart();
                nextSeq = 1;
            }
            Frame frame = next();
            while (frame != null && frame.seq() < seq) {
                frame = next();
            }
            return frame != null && frame.seq() == seq ? frame : null;
        }

        private boolean jumpTo(long seq) {
            try {
                nextSeq = seq;
                return tailer.moveToIndex(seq - 1);
            } catch (RuntimeException | InternalError e) {
                return false;
            }
        }

        @Override
        public void close() {
            tailer.close();
        }
    }
}
