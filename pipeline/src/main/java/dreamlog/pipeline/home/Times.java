package dreamlog.pipeline.home;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads a time as stores and exports write it. Without an offset it is UTC. */
public final class Times {
    private static final Instant EARLIEST = Instant.ofEpochSecond(1);
    private static final Instant LATEST = Instant.parse("2200-01-01T00:00:00Z");
    private static final String CLOCK =
            "(?:[T ,]+(\\d{1,2}):(\\d\\d)(?::(\\d\\d)(?:[.,]\\d+)?)? ?([AP]M)?)? ?(Z|UTC|GMT|[+-]\\d\\d(?::?\\d\\d)?)?";
    private static final Pattern YEAR_FIRST = Pattern.compile("(\\d{4})[-/.](\\d{1,2})[-/.](\\d{1,2})" + CLOCK);
    private static final Pattern DAY_FIRST = Pattern.compile("(\\d{1,2})\\.(\\d{1,2})\\.(\\d{4})" + CLOCK);
    private static final Pattern PACKED =
            Pattern.compile("(\\d{4})(\\d\\d)(\\d\\d)(?:T(\\d\\d)(\\d\\d)(\\d\\d)?()(Z)?)?");

    private Times() {}

    /** Empty if the form is unknown or ambiguous, as 01/02/2026 is, or the time is implausible. */
    public static Optional<Instant> parse(@Nullable String given) {
        if (given == null) {
            return Optional.empty();
        }
        try {
            return Optional.ofNullable(read(given.strip().toUpperCase(Locale.ROOT)))
                    .filter(Times::plausible);
        } catch (DateTimeException | NumberFormatException e) {
            return Optional.empty();
        }
    }

    public static boolean plausible(Instant at) {
        return at.isAfter(EARLIEST) && at.isBefore(LATEST);
    }

    private static @Nullable Instant read(String text) {
        if (text.length() == 19
                && text.charAt(4) == '-'
                && text.charAt(10) == ' '
                && text.charAt(13) == ':'
                && text.charAt(16) == ':') {
            // Holographic's own form, which a large store has by the hundred thousand.
            return LocalDateTime.of(
                            digits(text, 0, 4),
                            digits(text, 5, 7),
                            digits(text, 8, 10),
                            digits(text, 11, 13),
                            digits(text, 14, 16),
                            digits(text, 17, 19))
                    .toInstant(ZoneOffset.UTC);
        }
        for (Pattern form : List.of(YEAR_FIRST, DAY_FIRST, PACKED)) {
            Matcher parts = form.matcher(text);
            if (parts.matches()) {
                return of(parts, form.equals(DAY_FIRST));
            }
        }
        if (!text.matches("\\d{9,19}(\\.\\d+)?|\\d\\.\\d+E\\+?\\d\\d?")) {
            return null;
        }
        double seconds = Double.parseDouble(text);
        while (seconds > 1e11) {
            seconds /= 1000;
        }
        return Instant.ofEpochSecond((long) seconds);
    }

    private static int digits(String text, int from, int to) {
        return Integer.parseInt(text, from, to, 10);
    }

    private static Instant of(Matcher parts, boolean dayFirst) {
        int[] n = IntStream.rangeClosed(1, 6)
                .map(group -> parts.group(group) == null ? 0 : Integer.parseInt(parts.group(group)))
                .toArray();
        String half = Objects.requireNonNullElse(parts.group(7), "");
        int hour = half.isEmpty() ? n[3] : n[3] % 12 + (half.equals("PM") ? 12 : 0);
        String zone = parts.group(8);
        return LocalDateTime.of(n[dayFirst ? 2 : 0], n[1], n[dayFirst ? 0 : 2], hour, n[4], n[5])
                .toInstant(zone == null || Character.isLetter(zone.charAt(0)) ? ZoneOffset.UTC : ZoneOffset.of(zone));
    }
}
