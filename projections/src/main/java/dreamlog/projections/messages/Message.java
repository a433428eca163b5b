package dreamlog.projections.messages;

import dreamlog.events.Chat;
import dreamlog.events.Finding.Mention;
import dreamlog.events.Saying;
import dreamlog.events.SessionEvent.MessageReceived;
import dreamlog.events.SessionEvent.Speech;
import dreamlog.events.Voice;
import dreamlog.projections.people.Accounts;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One utterance, however many rows hold it.
 *
 * @param row where it now lives in that generation of {@code state.db}
 * @param erasure null while all its texts exist
 */
public record Message(
        long id,
        MessageReceived received,
        int generation,
        long row,
        boolean withdrawn,
        @Nullable Erasure erasure) {

    /** The last purge that took a text of this message, whether the words went too, and what it had said of other facts. */
    public record Erasure(long purge, boolean whole, List<Mention> kept) {}

    public Instant at() {
        return received.at();
    }

    public Voice voice() {
        return Accounts.voiceOf(received);
    }

    public Saying saying() {
        return sayingOf(id, received).movedTo(row);
    }

    public static Saying sayingOf(long id, MessageReceived received) {
        Speech speech = received.speech();
        return new Saying(
                id,
                received.row(),
                received.at(),
                received.chat(),
                received.speakerId(),
                speech == null || received.speakerId() != null ? null : speech.speaker());
    }

    public Chat chat() {
        return received.chat();
    }

    /** Empty if the words were never copied or have been erased. */
    public Optional<Speech> speech() {
        return erasure != null && erasure.whole() ? Optional.empty() : Optional.ofNullable(received.speech());
    }
}
