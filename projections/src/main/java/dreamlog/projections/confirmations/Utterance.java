package dreamlog.projections.confirmations;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One message of a person.
 *
 * @param words the person's own words, without Hermes's decorations
 * @param quote the text that the message replies to
 * @param machineQuote whether that text is a cron report or a script's output
 * @param question the agent's closing question just before the message
 */
public record Utterance(
        String words,
        @Nullable String quote,
        boolean machineQuote,
        @Nullable String question,
        @Nullable String speakerName,
        @Nullable String speakerId,
        String chat,
        boolean privateChat,
        boolean forwarded,
        Instant at) {}
