package dreamlog.events.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One stored record. An event too large for one is cut into several frames.
 *
 * <pre>format:1  seq:8  flags:1  typeLength:1  type  payloadLength:4  payload  hash:32</pre>
 *
 * The hash is SHA-256 over the previous record's hash and all bytes before it, ciphertext included.
 */
final class Frame {
    /**
     * Rises when events gain fields that an earlier release would pass over and so misread. Formats 1 and 2 have one
     * layout, and a log may hold both.
     */
    static final int FORMAT = 3;

    static final int MAX_PAYLOAD_BYTES = 512 << 10;
    private static final int HASH_BYTES = 32;
    private static final int FIRST = 1;
    private static final int LAST = 2;
    private static final int TYPE_OFFSET = 11;

    private final byte[] bytes;
    private final long seq;
    private final int payloadOffset;
    private final int payloadLength;

    private Frame(byte[] bytes, int payloadOffset, int payloadLength) {
        this.bytes = bytes;
        seq = ByteBuffer.wrap(bytes).getLong(1);
        this.payloadOffset = payloadOffset;
        this.payloadLength = payloadLength;
    }

    /** The frames of one event, to follow the given position. */
    static List<Frame> cut(String type, byte[] payload, Position after, MessageDigest sha) {
        List<Frame> frames = new ArrayList<>(1);
        byte[] name = type.getBytes(UTF_8);
        byte[] previous = HexFormat.of().parseHex(after.hash());
        for (int from = 0; from < payload.length; from += MAX_PAYLOAD_BYTES) {
            int length = Math.min(MAX_PAYLOAD_BYTES, payload.length - from);
            int flags = (from == 0 ? FIRST : 0) | (from + length == payload.length ? LAST : 0);
            byte[] bytes = new byte[TYPE_OFFSET + name.length + 4 + length + HASH_BYTES];
            ByteBuffer out = ByteBuffer.wrap(bytes).put((byte) FORMAT).putLong(after.seq() + frames.size() + 1);
            out.put((byte) flags).put((byte) name.length).put(name).putInt(length);
            Frame frame = new Frame(bytes, out.position(), length);
            out.put(payload, from, length);
            previous = frame.hashAfter(previous, sha);
            out.put(previous);
            frames.add(frame);
        }
        return frames;
    }

    /** Null if the bytes do not have the shape of a frame. The queue may have padded them. */
    static @Nullable Frame parse(byte[] bytes) {
        if (bytes.length < TYPE_OFFSET) {
            return null;
        }
        int payloadOffset = TYPE_OFFSET + (bytes[TYPE_OFFSET - 1] & 0xff) + 4;
        if (bytes.length < payloadOffset) {
            return null;
        }
        int length = ByteBuffer.wrap(bytes).getInt(payloadOffset - 4);
        return length < 0 || length > bytes.length - payloadOffset - HASH_BYTES
                ? null
                : new Frame(bytes, payloadOffset, length);
    }

    static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JDK has SHA-256", e);
        }
    }

    boolean follows(byte[] previousHash, MessageDigest sha) {
        return Arrays.equals(hashAfter(previousHash, sha), hash());
    }

    private byte[] hashAfter(byte[] previousHash, MessageDigest sha) {
        sha.update(previousHash);
        sha.update(bytes, 0, payloadOffset + payloadLength);
        return sha.digest();
    }

    boolean sameAs(Frame other) {
        return Arrays.equals(bytes, 0, size(), other.bytes, 0, other.size());
    }

    byte[] hash() {
        return Arrays.copyOfRange(bytes, size() - HASH_BYTES, size());
    }

    Position position() {
        return new Position(seq(), HexFormat.of().formatHex(hash()));
    }

    int format() {
        return bytes[0] & 0xff;
    }

    long seq() {
        return seq;
    }

    boolean first() {
        return (bytes[9] & FIRST) != 0;
    }

    boolean last() {
        return (bytes[9] & LAST) != 0;
    }

    String type() {
        return new String(bytes, TYPE_OFFSET, payloadOffset - 4 - TYPE_OFFSET, UTF_8);
    }

    /** Cheaper than comparing the names. */
    boolean hasTypeOf(Frame other) {
        return Arrays.equals(bytes, TYPE_OFFSET, payloadOffset - 4, other.bytes, TYPE_OFFSET, other.payloadOffset - 4);
    }

    ByteBuffer payload() {
        return ByteBuffer.wrap(bytes, payloadOffset, payloadLength);
    }

    byte[] bytes() {
        return bytes;
    }

    int size() {
        return payloadOffset + payloadLength + HASH_BYTES;
    }
}
