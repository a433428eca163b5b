package dreamlog.projections.themes;

import dreamlog.projections.language.Range;

/**
 * A name or thing that keeps coming up.
 *
 * @param mentions the number of messages that hold it
 * @param message the index of the message that {@code word} and {@code sample} point into
 */
public record Theme(int mentions, int message, Range word, Range sample) {}
