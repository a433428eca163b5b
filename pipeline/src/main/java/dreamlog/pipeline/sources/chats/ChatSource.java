package dreamlog.pipeline.sources.chats;

import dreamlog.events.NightEvent.Availability;
import dreamlog.pipeline.journal.Journal;

/**
 * A place that holds chats. It hands each message that the log lacks to a {@link MessageCopier}, as an {@link Utterance},
 * and the copier applies the trust, the forgets and the sealing alike for all.
 */
public interface ChatSource {
    /** Any prefix of what it appends is valid, and a second run appends only what is still missing. */
    Availability copyInto(Journal journal, MessageCopier copier);
}
