package dreamlog.pipeline.sessions;

import dreamlog.events.Chat;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A row in which a person speaks. Rows with the same digest are copies of one utterance. */
record Utterance(
        StateDb.Row row,
        Chat chat,
        Spoken spoken,
        @Nullable String speaker,
        @Nullable String speakerId,
        String digest) {
    Instant at() {
        return row.at();
    }
}
