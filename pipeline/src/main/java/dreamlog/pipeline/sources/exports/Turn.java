package dreamlog.pipeline.sources.exports;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One message of an exported conversation.
 *
 * @param id empty if it has none
 * @param at null if it has no time of its own
 */
public record Turn(String id, Speaker speaker, @Nullable Instant at, String text) {
    /** Whose words these are. The role "user" does not prove that a person wrote them. */
    public enum Speaker {
        PERSON,
        ASSISTANT,
        MACHINE,
        UNKNOWN
    }
}
