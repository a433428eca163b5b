package dreamlog.events.log;

import dreamlog.events.Event;
import dreamlog.events.EventJson;
import dreamlog.events.Failure;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One whole event as stored, with the ciphertexts that it carries.
 *
 * <pre>jsonLength:4  json  (ciphertextLength:4  ciphertext)*</pre>
 */
final class Payload {
    private final long seq;
    private final String type;
    private final byte[] bytes;
    private final int start;
    private final int end;

    @SuppressWarnings("ByteBufferBackingArray") // Frames wrap whole arrays, so positions are array offsets.
    private Payload(Frame first, ByteBuffer content) {
        seq = first.seq();
        type = first.type();
        bytes = content.array();
        start = content.position();
        end = content.limit();
    }

    static byte[] encode(Event event, List<byte[]> ciphertexts) {
        byte[] json = EventJson.write(event);
        int size = 4 + json.length;
        for (byte[] ciphertext : ciphertexts) {
            size += 4 + ciphertext.length;
        }
        byte[] bytes = new byte[size];
        ByteBuffer out = ByteBuffer.wrap(bytes).putInt(json.length).put(json);
        for (byte[] ciphertext : ciphertexts) {
            out.putInt(ciphertext.length).put(ciphertext);
        }
        return bytes;
    }

    long seq() {
        return seq;
    }

    int size() {
        return end - start;
    }

    String type() {
        return type;
    }

    Event event() {
        try {
            return EventJson.read(type, bytes, start + 4, ByteBuffer.wrap(bytes).getInt(start));
        } catch (IOException e) {
            // The hash held, so this is what some Dreamlog wrote.
            throw new Failure("Record " + seq + " was written by a newer Dreamlog. Upgrade to open this log.", e);
        }
    }

    /** In slot order. */
    List<ByteBuffer> ciphertexts() {
        List<ByteBuffer> all = new ArrayList<>(2);
        ByteBuffer in = ByteBuffer.wrap(bytes);
        for (int at = start; at < end; ) {
            int length = at + 4 > end ? -1 : in.getInt(at);
            if (length < 0 || length > end - at - 4) {
                throw new LogDamaged("record " + seq + " is malformed");
            }
            if (at > start) {
                all.add(ByteBuffer.wrap(bytes, at + 4, length));
            }
            at += 4 + length;
        }
        return all;
    }

    /** Puts frames back together. An event that a crash cut short is dropped when the next one starts. */
    static final class Assembler {
        private final List<Frame> parts = new ArrayList<>();

        @Nullable
        Payload add(Frame frame) {
            if (frame.first()) {
                parts.clear();
                if (frame.last()) {
                    return new Payload(frame, frame.payload());
                }
            } else if (parts.isEmpty()) {
                return null;
            }
            parts.add(frame);
            if (!frame.last()) {
                return null;
            }
            ByteBuffer whole = ByteBuffer.allocate(
                    parts.stream().mapToInt(part -> part.payload().remaining()).sum());
            parts.forEach(part -> whole.put(part.payload()));
            Payload payload = new Payload(parts.get(0), whole.flip());
            parts.clear();
            return payload;
        }
    }
}
