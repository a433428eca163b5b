package dreamlog.pipeline.sources.exports;

import java.time.Instant;
import java.util.function.Predicate;

/**
 * Which of an export's messages are wanted.
 *
 * @param account empty for any
 * @param excluded the owner's patterns
 */
public record Selection(Instant from, Instant now, String account, boolean customGpts, Predicate<String> excluded) {
    boolean takes(String other) {
        return account.isEmpty() || other.isEmpty() || other.equalsIgnoreCase(account);
    }
}
