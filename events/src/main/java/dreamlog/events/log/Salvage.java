package dreamlog.events.log;

import dreamlog.events.EventJson;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the records of a damaged queue that still verify. It searches the file's bytes, since the damage may be in the
 * queue's own lengths and flags.
 *
 * <p>A record verifies if its hash follows from its bytes and the hash of the record before it. That hash is usually whole
 * even where that record is not, and can be worked out again where it alone was hit.
 */
final class Salvage implements AutoCloseable {
    private static final int HASH_BYTES = 32;
    private static final int HEAD_BYTES = 11;
    private static final int LONGEST_TYPE = 64;
    private static final int LONGEST = Frame.MAX_PAYLOAD_BYTES + 256;

    /** Between two records stand up to three bytes of padding and the queue's header of four. */
    private static final int HEADER_BYTES = 4;

    private static final int BEHIND = HASH_BYTES + 2 * HEADER_BYTES;

    private final RandomAccessFile file;
    private final long length;
    private final MessageDigest sha = Frame.sha256();
    private final ByteBuffer window = ByteBuffer.allocate(8 * LONGEST);

    /** By sequence number, what looked like a record since the last good one. */
    private final Map<Long, Frame> doubtful = new HashMap<>();

    private final Map<Long, String> types = new HashMap<>();
    private final Set<String> known = EventJson.typeNames();
    private long windowStart;
    private long offset = BEHIND;
    private long lastSeq;
    private byte[] lastHash = HexFormat.of().parseHex(Position.START.hash());

    Salvage(Path queueFile) throws IOException {
        file = new RandomAccessFile(queueFile.toFile(), "r");
        length = file.length();
        window.limit(0);
    }

    /** The next record that verifies; null at the end. Its sequence number says whether any were lost before it. */
    @Nullable
    Frame next() throws IOException {
        for (; offset + HEAD_BYTES < length; offset++) {
            int at = inWindow();
            Frame frame = frameAt(at);
            if (frame != null && hashesBefore(frame, at).stream().anyMatch(hash -> frame.follows(hash, sha))) {
                doubtful.clear();
                lastSeq = frame.seq();
                lastHash = frame.hash();
                offset += frame.size();
                return frame;
            }
            if (frame != null && known.contains(frame.type())) {
                doubtful.putIfAbsent(frame.seq(), frame);
                types.putIfAbsent(frame.seq(), frame.type());
            }
        }
        return null;
    }

    /** What a record that did not verify seems to have been; empty if that cannot be told. */
    String typeOf(long seq) {
        return types.getOrDefault(seq, "");
    }

    @SuppressWarnings("ByteBufferBackingArray") // The window is a whole array.
    private int inWindow() throws IOException {
        if (Math.min(length, offset + LONGEST) > windowStart + window.limit()) {
            windowStart = offset - BEHIND;
            window.limit((int) Math.min(window.capacity(), length - windowStart));
            file.seek(windowStart);
            file.readFully(window.array(), 0, window.limit());
        }
        return (int) (offset - windowStart);
    }

    @SuppressWarnings("ByteBufferBackingArray")
    private @Nullable Frame frameAt(int at) {
        long seq = window.getLong(at + 1);
        int type = window.get(at + HEAD_BYTES - 1);
        if (seq <= lastSeq
                || seq > length / HASH_BYTES
                || type < 1
                || type > LONGEST_TYPE
                || at + HEAD_BYTES + type + Integer.BYTES > window.limit()) {
            return null;
        }
        int payload = window.getInt(at + HEAD_BYTES + type);
        long end = (long) at + HEAD_BYTES + type + Integer.BYTES + payload + HASH_BYTES;
        return payload < 0 || payload > Frame.MAX_PAYLOAD_BYTES || end > window.limit()
                ? null
                : Frame.parse(Arrays.copyOfRange(window.array(), at, (int) end));
    }

    @SuppressWarnings("ByteBufferBackingArray")
    private List<byte[]> hashesBefore(Frame frame, int at) {
        if (frame.seq() == lastSeq + 1) {
            return List.of(lastHash);
        }
        List<byte[]> hashes = new ArrayList<>();
        Frame before = doubtful.get(frame.seq() - 1);
        if (before != null) {
            hashes.add(before.hash());
            sha.update(lastHash);
            hashes.add(sha.digest(Arrays.copyOf(before.bytes(), before.size() - HASH_BYTES)));
        }
        for (int padding = 0; padding <= HEADER_BYTES; padding++) {
            int end = at - HEADER_BYTES - padding;
            hashes.add(Arrays.copyOfRange(window.array(), end - HASH_BYTES, end));
        }
        return hashes;
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
