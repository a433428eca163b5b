package dreamlog.events.log;

import dreamlog.events.Relay;
import dreamlog.events.TextId;
import dreamlog.events.Texts;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Unseals texts on demand and remembers them until told to drop them. */
public final class SealedTexts implements Texts {
    /** Texts whose events lie this close together are read in one sweep. */
    private static final int RUN_GAP = 256;

    private static final int RUN_EVENTS = 8192;

    private static final ThreadLocal<Seal> SEALS = ThreadLocal.withInitial(Seal::new);

    @SuppressWarnings("ArrayRecordComponent") // Never compared or printed.
    private record Locked(TextId id, byte[] key, ByteBuffer ciphertext) {}

    private final KeyFile keys;
    private final FrameQueue queue;
    private final Contents contents;

    private final Map<TextId, Optional<String>> known = new HashMap<>();
    private FrameQueue.@Nullable Reader reader;

    SealedTexts(KeyFile keys, FrameQueue queue, Contents contents) {
        this.contents = contents;
        this.keys = keys;
        this.queue = queue;
    }

    @Override
    public synchronized Optional<String> find(TextId id) {
        if (!known.containsKey(id)) {
            expect(List.of(id));
        }
        return known.getOrDefault(id, Optional.empty());
    }

    @Override
    public synchronized void expect(Collection<TextId> ids) {
        List<TextId> wanted =
                ids.stream().filter(id -> !known.containsKey(id)).sorted().toList();
        for (int from = 0, to = 1; from < wanted.size(); to++) {
            if (to == wanted.size()
                    || to - from == RUN_EVENTS
                    || wanted.get(to).seq() - wanted.get(to - 1).seq() > RUN_GAP) {
                List<TextId> run = wanted.subList(from, to);
                Map<TextId, byte[]> found = keys.keysBetween(
                        run.get(0).seq(), run.get(run.size() - 1).seq());
                unseal(run, found, (id, text) -> known.put(id, Optional.of(text)));
                run.forEach(id -> known.putIfAbsent(id, Optional.empty()));
                from = to;
            }
        }
    }

    /** Visits every text that still has a key, up to an event, without keeping any. */
    public void forEach(long lastSeq, BiConsumer<TextId, String> visitor) {
        sift(lastSeq, text -> true, visitor);
    }

    /** The same for a stretch of events, both ends included. */
    public synchronized void forEach(long fromSeq, long toSeq, BiConsumer<TextId, String> visitor) {
        Map<TextId, byte[]> found = keys.keysBetween(fromSeq, toSeq);
        unseal(found.keySet().stream().sorted().toList(), found, visitor);
    }

    /** As {@link #forEach}, for the texts that pass a sieve. Only those are checked against their seals. */
    void sift(long lastSeq, Predicate<byte[]> sieve, BiConsumer<TextId, String> visitor) {
        Relay<Locked, Optional<Map.Entry<TextId, String>>> relay = new Relay<>(
                locked -> {
                    Seal seal = SEALS.get();
                    return sieve.test(seal.peek(locked.key(), locked.ciphertext()))
                            ? Optional.of(
                                    Map.entry(locked.id(), seal.open(locked.id(), locked.key(), locked.ciphertext())))
                            : Optional.empty();
                },
                text -> text.ifPresent(found -> visitor.accept(found.getKey(), found.getValue())));
        Payload.Assembler assembler = new Payload.Assembler();
        KeyFile.Run found = new KeyFile.Run();
        long keysUntil = 0;
        boolean sealed = false;
        try (FrameQueue.Reader frames = queue.reader()) {
            for (Frame frame = frames.next(); frame != null; frame = frames.next()) {
                if (frame.first() && frame.seq() > lastSeq) {
                    break;
                }
                contents.note(frame);
                if (frame.first() && frame.seq() > keysUntil) {
                    keysUntil = frame.seq() + RUN_EVENTS;
                    found = keys.runBetween(frame.seq(), keysUntil);
                }
                // The largest events hold no text, and are not put together.
                sealed = frame.first() ? found.hasAnyOf(frame.seq()) : sealed;
                Payload payload = sealed ? assembler.add(frame) : null;
                List<ByteBuffer> ciphertexts = payload == null ? List.of() : payload.ciphertexts();
                for (int slot = 0; payload != null && slot < ciphertexts.size(); slot++) {
                    TextId id = TextId.of(payload.seq(), slot);
                    byte[] key = found.of(id);
                    if (key != null) {
                        relay.add(
                                new Locked(id, key, ciphertexts.get(slot)),
                                ciphertexts.get(slot).remaining());
                    }
                }
            }
        }
        relay.finish();
    }

    private void unseal(List<TextId> ascending, Map<TextId, byte[]> found, BiConsumer<TextId, String> visitor) {
        Relay<Locked, Map.Entry<TextId, String>> relay = new Relay<>(
                locked -> Map.entry(locked.id(), SEALS.get().open(locked.id(), locked.key(), locked.ciphertext())),
                text -> visitor.accept(text.getKey(), text.getValue()));
        long seq = 0;
        List<ByteBuffer> ciphertexts = List.of();
        for (TextId id : ascending) {
            byte[] key = found.get(id);
            if (key != null && id.seq() != seq) {
                seq = id.seq();
                ciphertexts = ciphertextsOf(seq);
            }
            if (key != null && id.slot() < ciphertexts.size()) {
                ByteBuffer ciphertext = ciphertexts.get(id.slot());
                relay.add(new Locked(id, key, ciphertext), ciphertext.remaining());
            }
        }
        relay.finish();
    }

    /** Empty if a crash kept the event from reaching the log whole. */
    private List<ByteBuffer> ciphertextsOf(long seq) {
        FrameQueue.Reader frames = reader();
        Payload.Assembler assembler = new Payload.Assembler();
        for (Frame frame = frames.at(seq);
                frame != null && frame.first() == (frame.seq() == seq);
                frame = frames.next()) {
            Payload payload = assembler.add(frame);
            if (payload != null) {
                return payload.ciphertexts();
            }
        }
        return List.of();
    }

    synchronized Optional<Frame> frameAt(long seq) {
        return Optional.ofNullable(reader().at(seq));
    }

    private FrameQueue.Reader reader() {
        if (reader == null) {
            reader = queue.reader();
        }
        return reader;
    }

    synchronized void remember(TextId id, String text) {
        known.put(id, Optional.of(text));
    }

    /** Drops what was unsealed: after a purge, or to keep a long-lived process small. */
    public synchronized void drop() {
        known.clear();
    }

    synchronized void close() {
        if (reader != null) {
            reader.close();
        }
    }
}
