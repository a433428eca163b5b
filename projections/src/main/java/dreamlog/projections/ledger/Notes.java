package dreamlog.projections.ledger;

import dreamlog.events.Event;
import dreamlog.events.MemoryEvent.NoteSent;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What the notes have already said, so that nobody hears the same thing twice. */
@Stored
public final class Notes {
    private final Map<String, Instant> sentAt = new HashMap<>();
    private List<String> latest = List.of();

    void apply(Event event) {
        if (event instanceof NoteSent sent) {
            sent.topics().forEach(topic -> sentAt.put(topic, sent.at()));
            latest = sent.nightly() ? sent.topics() : latest;
        }
    }

    public Optional<Instant> sentAt(String topic) {
        return Optional.ofNullable(sentAt.get(topic));
    }

    public List<String> latest() {
        return latest;
    }
}
