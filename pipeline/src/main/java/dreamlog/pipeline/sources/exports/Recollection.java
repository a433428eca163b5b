package dreamlog.pipeline.sources.exports;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What another assistant keeps about the person, as it wrote it. That is no evidence.
 *
 * @param topic which of its stores holds the text
 * @param whole whether the text is all of that store, and so replaces what is older
 */
public record Recollection(
        String account,
        String topic,
        boolean whole,
        @Nullable Instant at,
        String text) {}
