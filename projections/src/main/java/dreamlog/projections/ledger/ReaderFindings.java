package dreamlog.projections.ledger;

import dreamlog.events.Finding.Marked;
import dreamlog.events.Finding.Mention;
import dreamlog.events.ReaderEvent.Observation;
import dreamlog.events.TextId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The reader's share of a night's findings. It was checked and recorded before the night opened.
 *
 * @param readers the messages on which the rules have no say, each with the model that read it; empty while it is unread
 * @param backlog how many of them are unread
 * @param stopped why they are
 */
public record ReaderFindings(
        Map<Long, String> readers,
        Map<TextId, List<Observation>> bySubject,
        List<Marked> marks,
        int backlog,
        @Nullable String stopped) {

    /** The reason of each {@link Mention} that the reader made. */
    public static final String REASON = "reader";

    public boolean replacesRules(long message) {
        return readers.containsKey(message);
    }

    public List<Observation> about(TextId subject) {
        return bySubject.getOrDefault(subject, List.of());
    }

    public Optional<Observation> behind(Mention mention) {
        return about(mention.subject()).stream()
                .filter(one -> one.mention().equals(mention))
                .findFirst();
    }
}
