package dreamlog.pipeline.sources.exports;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.pipeline.home.Times;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/** The times of an export. */
final class Stamps {
    private static final double MOST_SECONDS = 1e11;

    private Stamps() {}

    /** From epoch seconds with a fraction, or from text. Null for anything else. */
    static @Nullable Instant of(JsonNode time) {
        if (time.isNumber()) {
            double value = time.asDouble();
            Instant at = Instant.ofEpochMilli(Math.round(value > MOST_SECONDS ? value : value * 1000));
            return Times.plausible(at) ? at : null;
        }
        try {
            // The usual form first, since the lenient parser tries a dozen.
            Instant at = Instant.parse(time.asText("")).truncatedTo(ChronoUnit.MILLIS);
            return Times.plausible(at) ? at : null;
        } catch (DateTimeException e) {
            return Times.parse(time.textValue()).orElse(null);
        }
    }
}
