package dreamlog.events.log;

import static java.util.Objects.requireNonNull;

import dreamlog.events.LogEvent.LogRepaired;
import dreamlog.events.LogEvent.Purged;
import java.io.IOException;
import java.security.MessageDigest;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Writes what was salvaged into a fresh queue. Events name each other by sequence number, so every record keeps its own, and
 * a marker stands in for each that is lost.
 */
final class Rechaining {
    /** The type of each lost record before the end, by sequence number; empty where it cannot be told. */
    final NavigableMap<Long, String> lost = new TreeMap<>();

    final List<Purged> purges = new ArrayList<>();
    Position end = Position.START;

    private final FrameQueue fresh;
    private final Instant now;
    private final MessageDigest sha = Frame.sha256();
    private boolean nightOpen;

    Rechaining(FrameQueue fresh, Instant now) {
        this.fresh = fresh;
        this.now = now;
    }

    void copy(Salvage salvage) throws IOException {
        Payload.Assembler assembler = new Payload.Assembler();
        List<Frame> parts = new ArrayList<>();
        for (Frame frame = salvage.next(); frame != null; frame = salvage.next()) {
            if (frame.first()
                    || (!parts.isEmpty() && parts.get(parts.size() - 1).seq() + 1 != frame.seq())) {
                parts.clear();
                assembler = new Payload.Assembler();
            }
            parts.add(frame);
            Payload payload = assembler.add(frame);
            if (payload != null) {
                while (end.seq() + 1 < payload.seq()) {
                    markLost(salvage.typeOf(end.seq() + 1));
                }
                keep(payload, parts);
            }
        }
    }

    private void keep(Payload payload, List<Frame> parts) {
        boolean closes = payload.type().equals("NightClosed");
        if (closes && !nightOpen) {
            // Without its opening a night has no date, and would be taken for the one before.
            parts.forEach(part -> markLost(part.first() ? part.type() : ""));
            return;
        }
        nightOpen = !closes && (nightOpen || payload.type().equals("NightOpened"));
        parts.forEach(this::append);
        if (payload.type().equals("Purged")) {
            purges.add((Purged) payload.event());
        }
    }

    private void markLost(String type) {
        lost.put(end.seq() + 1, type);
        nightOpen &= !type.equals("NightOpened") && !type.equals("NightClosed");
        Frame.cut("LogRepaired", Payload.encode(new LogRepaired(now, 1, 0, type, null), List.of()), end, sha)
                .forEach(this::append);
    }

    /** With the hash that it has after the record that now stands before it. */
    void append(Frame frame) {
        byte[] bytes = Arrays.copyOf(frame.bytes(), frame.size());
        int body = bytes.length - sha.getDigestLength();
        sha.update(HexFormat.of().parseHex(end.hash()));
        sha.update(bytes, 0, body);
        System.arraycopy(sha.digest(), 0, bytes, body, bytes.length - body);
        Frame chained = requireNonNull(Frame.parse(bytes));
        fresh.append(chained);
        end = chained.position();
    }
}
