package dreamlog.events.log;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The type of each event, as far as the log has been read without a gap, so that a later search can skip what it does not want. */
final class Contents {
    /** The place of a record that continues an event. */
    private static final int CONTINUED = 0;

    private final List<String> names = new ArrayList<>(List.of(""));
    private final Map<String, Integer> places = new HashMap<>();
    private char[] types = new char[1024];
    private int known;
    private @Nullable Frame lastOpening;
    private int lastPlace;

    synchronized void note(Frame frame) {
        if (frame.seq() != known + 1) {
            return;
        }
        if (known == types.length) {
            types = Arrays.copyOf(types, 2 * known);
        }
        if (frame.first() && (lastOpening == null || !frame.hasTypeOf(lastOpening))) {
            lastOpening = frame;
            lastPlace = places.computeIfAbsent(frame.type(), this::add);
        }
        types[known++] = (char) (frame.first() ? lastPlace : CONTINUED);
    }

    private int add(String name) {
        names.add(name);
        return names.size() - 1;
    }

    /** The first record from this one on that opens a wanted event, or whose type is not known yet. */
    synchronized long next(long fromSeq, LogReader.Wanted wanted) {
        long seq = fromSeq;
        while (seq <= known
                && (types[(int) seq - 1] == CONTINUED || !wanted.test(seq, names.get(types[(int) seq - 1])))) {
            seq++;
        }
        return seq;
    }
}
