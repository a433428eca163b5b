package dreamlog.pipeline.home;

import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a time as stores and exports write it. Without an offset it is UTC. */
public final class Times {
    private static final Instant EARLIEST = Instant.ofEpochSecond(1);
    private static final Instant LATEST = Instant.parse("2200-01-01T00:00:00Z");
    private static final String CLOCK = "[['T'][ ][h:mm[:ss][ ]a][H:mm[:ss]]][ ][XXX][XX][X]['UTC']['GMT']";
    private static final Pattern ORNAMENTS = Pattern.compile(
            "^(?:MON|TUE|WED|THU|FRI|SAT|SUN)[A-Z]*|(?<=\\d)(?:ST|ND|RD|TH)|(?<=:\\d\\d:\\d\\d)[.,]\\d+|(?<=SEP)T\\b\\.?|(?<=[A-Z])\\.");

    private Times() {}

    /** Built only for a time that needs them. */
    private static final class Forms {
        static final List<DateTimeFormatter> ALL = Stream.concat(
                        Stream.of(
                                        "uuuu-M-d",
                                        "uuuu/M/d",
                                        "uuuu.M.d",
                                        "d.M.uuuu",
                                        "d/M/uuuu",
                                        "M/d/uuuu",
                                        "d-M-uuuu",
                                        "M-d-uuuu",
                                        "d[ ][-][MMMM][MMM][ ][-]uuuu",
                                        "[MMMM][MMM] d uuuu")
                                .map(date -> date + CLOCK),
                        Stream.of("uuuuMMdd['T'HHmm[ss]][X]", "uuuuMMddHHmm[X]", "uuuuMMddHHmmss[X]"))
                .map(form -> new DateTimeFormatterBuilder()
                        .parseCaseInsensitive()
                        .appendPattern(form)
                        .toFormatter(Locale.US)
                        .withResolverStyle(ResolverStyle.STRICT))
                .toList();
    }

    /** Empty if the form is unknown or ambiguous, as 01/02/2026 is, or the time is implausible. */
    public static Optional<Instant> parse(@Nullable String given) {
        try {
            return Optional.ofNullable(given)
                    .map(String::strip)
                    .filter(text -> !text.isEmpty())
                    .flatMap(Times::read)
                    .filter(Times::plausible);
        } catch (DateTimeException | NumberFormatException e) {
            return Optional.empty();
        }
    }

    public static boolean plausible(Instant at) {
        return at.isAfter(EARLIEST) && at.isBefore(LATEST);
    }

    private static Optional<Instant> read(String text) {
        if (text.length() == 19
                && text.charAt(4) == '-'
                && text.charAt(10) == ' '
                && text.charAt(13) == ':'
                && text.charAt(16) == ':') {
            // Holographic's own form, which a large store has by the hundred thousand.
            return Optional.of(LocalDateTime.of(
                            digits(text, 0, 4),
                            digits(text, 5, 7),
                            digits(text, 8, 10),
                            digits(text, 11, 13),
                            digits(text, 14, 16),
                            digits(text, 17, 19))
                    .toInstant(ZoneOffset.UTC));
        }
        String bare = ORNAMENTS
                .matcher(text.toUpperCase(Locale.ROOT))
                .replaceAll("")
                .replaceAll("[\\h,]+", " ")
                .strip();
        List<Instant> readings = Forms.ALL.stream()
                .flatMap(form -> in(form, bare))
                .filter(Times::plausible)
                .distinct()
                .toList();
        if (readings.isEmpty() && bare.matches("\\d{9,19}(\\.\\d+)?|\\d\\.\\d+E\\+?\\d\\d?")) {
            double seconds = Double.parseDouble(bare);
            while (seconds > 1e11) {
                seconds /= 1000;
            }
            return Optional.of(Instant.ofEpochSecond((long) seconds));
        }
        return readings.stream().filter(only -> readings.size() == 1).findAny();
    }

    private static int digits(String text, int from, int to) {
        return Integer.parseInt(text, from, to, 10);
    }

    private static Stream<Instant> in(DateTimeFormatter form, String text) {
        // A form that does not fit gives null here, which is far cheaper than an exception.
        ParsePosition end = new ParsePosition(0);
        TemporalAccessor time = (TemporalAccessor) form.toFormat().parseObject(text, end);
        return time == null || end.getIndex() < text.length()
                ? Stream.empty()
                : Stream.of(LocalDate.from(time)
                        .atTime(Objects.requireNonNullElse(time.query(TemporalQueries.localTime()), LocalTime.MIDNIGHT))
                        .toInstant(Objects.requireNonNullElse(time.query(TemporalQueries.offset()), ZoneOffset.UTC)));
    }
}
