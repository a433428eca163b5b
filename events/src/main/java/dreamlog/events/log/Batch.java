package dreamlog.events.log;

import dreamlog.events.Event;
import dreamlog.events.EventJson;
import dreamlog.events.Recorded;
import dreamlog.events.Sealer;
import dreamlog.events.TextId;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** Events that are sealed and chained but not yet on disk. */
final class Batch {
    private static final int KEY_BYTES = 32;
    private static final int KEYS_PER_DRAW = 128;

    final List<Frame> frames = new ArrayList<>();
    final NavigableMap<TextId, byte[]> keys = new TreeMap<>();
    long bytes;

    private final Seal seal = new Seal();
    private final MessageDigest sha = Frame.sha256();
    private final SecureRandom random = new SecureRandom();
    private final ByteBuffer drawn =
            ByteBuffer.allocate(KEY_BYTES * KEYS_PER_DRAW).limit(0);

    /** Builds the event that follows a position, telling {@code sealed} of each of its texts. */
    Recorded add(Position after, Function<Sealer, ? extends Event> build, BiConsumer<TextId, String> sealed) {
        long seq = after.seq() + 1;
        List<byte[]> ciphertexts = new ArrayList<>(2);
        Event event = build.apply(new Sealer() {
            @Override
            public long seq() {
                return seq;
            }

            @Override
            public TextId seal(String text) {
                if (ciphertexts.size() == TextId.MAX_SLOTS) {
                    throw new IllegalStateException("An event carries too many texts");
                }
                TextId id = TextId.of(seq, ciphertexts.size());
                byte[] key = newKey();
                keys.put(id, key);
                ciphertexts.add(seal.close(id, key, text));
                sealed.accept(id, text);
                return id;
            }
        });
        for (Frame frame : Frame.cut(EventJson.typeOf(event), Payload.encode(event, ciphertexts), after, sha)) {
            frames.add(frame);
            bytes += frame.size();
        }
        return new Recorded(seq, event);
    }

    Position end() {
        return frames.get(frames.size() - 1).position();
    }

    void clear() {
        frames.clear();
        keys.clear();
        bytes = 0;
    }

    private byte[] newKey() {
        if (!drawn.hasRemaining()) {
            byte[] fresh = new byte[drawn.capacity()];
            random.nextBytes(fresh);
            drawn.clear().put(fresh).flip();
        }
        byte[] key = new byte[KEY_BYTES];
        drawn.get(key);
        return key;
    }
}
