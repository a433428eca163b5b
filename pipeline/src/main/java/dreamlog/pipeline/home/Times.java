package dreamlog.pipeline.home;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.Month;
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
    private static final Pattern EITHER_FIRST = Pattern.compile("(\\d{1,2})[-/](\\d{1,2})[-/](\\d{4})" + CLOCK);
    private static final Pattern PACKED =
            Pattern.compile("(\\d{4})(\\d\\d)(\\d\\d)(?:T?(\\d\\d)(\\d\\d)(\\d\\d)?()(Z)?)?");
    private static final Pattern MONTH_IN_WORDS = Pattern.compile(
            "(?:(?:MON|TUE|WED|THU|FRI|SAT|SUN)[A-Z]*,? )?(?:(\\d{1,2})(?:ST|ND|RD|TH)?[ -]([A-Z]{3,9})|([A-Z]{3,9})\\.? (\\d{1,2})(?:ST|ND|RD|TH)?)[.,]?[ -](\\d{4})(.*)");

    private Times() {}

    /** Empty if the form is unknown or ambiguous, as 01/02/2026 is, or the time is implausible. */
    public static Optional<Instant> parse(@Nullable String given) {
        if (given == null) {
            return Optional.empty();
        }
        try {
            return Optional.ofNullable(read(given.strip()
                            .toUpperCase(Locale.ROOT)
                            .replace('\u00A0', ' ')
                            .replace('\u202F', ' ')))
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
                return form.equals(DAY_FIRST) ? of(parts, 3, 2, 1) : of(parts, 1, 2, 3);
            }
        }
        Matcher either = EITHER_FIRST.matcher(text);
        if (either.matches()) {
            int first = Integer.parseInt(either.group(1));
            int second = Integer.parseInt(either.group(2));
            return first > 12 || first == second ? of(either, 3, 2, 1) : second > 12 ? of(either, 3, 1, 2) : null;
        }
        Matcher words = MONTH_IN_WORDS.matcher(text);
        if (words.matches()) {
            return withMonthInWords(words);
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

    private static @Nullable Instant withMonthInWords(Matcher parts) {
        boolean dayFirst = parts.group(1) != null;
        for (Month month : Month.values()) {
            if (month.name().startsWith(parts.group(dayFirst ? 2 : 3))) {
                Matcher digits = YEAR_FIRST.matcher(
                        parts.group(5) + "-" + month.getValue() + "-" + parts.group(dayFirst ? 1 : 4) + parts.group(6));
                return digits.matches() ? of(digits, 1, 2, 3) : null;
            }
        }
        return null;
    }

    /** The year, month and day are the numbers of their groups. */
    private static Instant of(Matcher parts, int year, int month, int day) {
        int[] n = IntStream.rangeClosed(1, 6)
                .map(group -> parts.group(group) == null ? 0 : Integer.parseInt(parts.group(group)))
                .toArray();
        String half = Objects.requireNonNullElse(parts.group(7), "");
        int hour = half.isEmpty() ? n[3] : n[3] % 12 + (half.equals("PM") ? 12 : 0);
        String zone = parts.group(8);
        return LocalDateTime.of(n[year - 1], n[month - 1], n[day - 1], hour, n[4], n[5])
                .toInstant(zone == null || Character.isLetter(zone.charAt(0)) ? ZoneOffset.UTC : ZoneOffset.of(zone));
    }
}
