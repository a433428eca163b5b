package dreamlog.pipeline.sources.chats;

import dreamlog.events.Chat;
import org.jspecify.annotations.Nullable;

/**
 * A row in which a person speaks. Rows with the same digest are copies of one utterance.
 *
 * @param original whether the digest is of these very words, and not taken over from the row that this one copies
 */
record SpokenRow(
        StateDb.Row row,
        Chat chat,
        Spoken spoken,
        @Nullable String speaker,
        @Nullable String speakerId,
        String digest,
        boolean original) {
    SpokenRow knownBy(String other) {
        return other.equals(digest) ? this : new SpokenRow(row, chat, spoken, speaker, speakerId, other, false);
    }

    Utterance in(StateDb db, int generation) {
        return new Utterance(
                generation,
                row.id(),
                row.at(),
                digest,
                chat,
                spoken,
                speaker,
                speakerId,
                row.sessionId().hashCode(),
                db.session(row.sessionId()).folder(),
                () -> db.agentTurnBefore(row));
    }
}
