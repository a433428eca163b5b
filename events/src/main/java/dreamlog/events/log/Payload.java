package dreamlog.events.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import dreamlog.events.Event;
import dreamlog.events.EventJson;
import dreamlog.events.Failure;
import dreamlog.events.Finding;
import dreamlog.events.Finding.Mention;
import dreamlog.events.Linking;
import dreamlog.events.TextId;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One whole event as stored, with the ciphertexts that it carries.
 *
 * <pre>jsonLength:4  json  (ciphertextLength:4  ciphertext)*</pre>
 */
final class Payload {
    private static final byte[] SUBJECT = "{\"is\":\"mention\",\"subject\":".getBytes(UTF_8);
    private static final int[] STRIDES = IntStream.range(0, 256)
            .map(value -> SUBJECT.length - 1 - new String(SUBJECT, UTF_8).lastIndexOf(value, SUBJECT.length - 2))
            .toArray();

    private final Frame first;
    private final byte[] bytes;
    private final int start;
    private final int end;

    @SuppressWarnings("ByteBufferBackingArray") // Frames wrap whole arrays, so positions are array offsets.
    private Payload(Frame first, ByteBuffer content) {
        this.first = first;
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
        return first.seq();
    }

    int size() {
        return end - start;
    }

    String type() {
        return first.type();
    }

    Event event() {
        try {
            return EventJson.read(
                    type(), bytes, start + 4, ByteBuffer.wrap(bytes).getInt(start));
        } catch (IOException e) {
            // The hash held, so this is what some Dreamlog wrote.
            throw new Failure("Record " + seq() + " was written by a newer Dreamlog. Upgrade to open this log.", e);
        }
    }

    /** Only for an event that is {@link Linking}. */
    List<Mention> linksTo(Set<TextId> subjects) {
        if (!type().equals("FindingsRecorded")) {
            return ((Linking) (Object) event())
                    .links().stream()
                            .filter(link -> subjects.contains(link.subject()))
                            .toList();
        }
        // Findings hold no text, and the subject is a mention's first field, so this finds mentions and nothing else.
        List<Mention> links = new ArrayList<>();
        for (int at = indexOfSubject(start); at >= 0; at = indexOfSubject(at + SUBJECT.length)) {
            long subject = 0;
            for (int digit = at + SUBJECT.length; digit < end && Character.isDigit(bytes[digit]); digit++) {
                subject = 10 * subject + bytes[digit] - '0';
            }
            if (subjects.contains(new TextId(subject))) {
                try {
                    links.add((Mention) EventJson.mapper().readValue(bytes, at, end - at, Finding.class));
                } catch (IOException e) {
                    throw new LogDamaged("record " + seq() + " is malformed");
                }
            }
        }
        return links;
    }

    /** Horspool's search: the byte under the pattern's end says how far it can move on. */
    private int indexOfSubject(int from) {
        for (int last = from + SUBJECT.length - 1; last < end; last += STRIDES[bytes[last] & 0xff]) {
            int at = last + 1 - SUBJECT.length;
            if (bytes[at] == '{' && Arrays.equals(bytes, at, last + 1, SUBJECT, 0, SUBJECT.length)) {
                return at;
            }
        }
        return -1;
    }

    /** In slot order. */
    List<ByteBuffer> ciphertexts() {
        List<ByteBuffer> all = new ArrayList<>(2);
        ByteBuffer in = ByteBuffer.wrap(bytes);
        for (int at = start; at < end; ) {
            int length = at + 4 > end ? -1 : in.getInt(at);
            if (length < 0 || length > end - at - 4) {
                throw new LogDamaged("record " + seq() + " is malformed");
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
