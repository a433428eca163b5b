package dreamlog.projections.ledger;

import dreamlog.events.Saying;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Who said the messages that the ledger has let go, for a fold from the log's start. Earlier records name a message without
 * saying more of it. A home may have a million, so this keeps them in arrays, and no checkpoint stores it.
 */
final class OldMessages {
    private static final int FIELDS = 3;

    private final Map<Saying, Integer> numbers = new HashMap<>();
    private final List<Saying> speakers = new ArrayList<>();
    private long[] ids = new long[0];
    private long[] fields = new long[0];
    private int size;

    /** Ids must ascend. */
    void add(Saying said) {
        if (size == ids.length) {
            ids = Arrays.copyOf(ids, 64 + size * 3 / 2);
            fields = Arrays.copyOf(fields, FIELDS * ids.length);
        }
        ids[size] = said.id();
        fields[FIELDS * size] = said.row();
        fields[FIELDS * size + 1] = said.at().toEpochMilli();
        fields[FIELDS * size + 2] = numbers.computeIfAbsent(
                new Saying(0, 0, Instant.EPOCH, said.chat(), said.speakerId(), said.name()), speaker -> {
                    speakers.add(speaker);
                    return speakers.size() - 1;
                });
        size++;
    }

    void move(long id, long row) {
        int at = Arrays.binarySearch(ids, 0, size, id);
        if (at >= 0) {
            fields[FIELDS * at] = row;
        }
    }

    Optional<Saying> withId(long id) {
        int at = Arrays.binarySearch(ids, 0, size, id);
        if (at < 0) {
            return Optional.empty();
        }
        Saying speaker = speakers.get((int) fields[FIELDS * at + 2]);
        return Optional.of(new Saying(
                id,
                fields[FIELDS * at],
                Instant.ofEpochMilli(fields[FIELDS * at + 1]),
                speaker.chat(),
                speaker.speakerId(),
                speaker.name()));
    }
}
