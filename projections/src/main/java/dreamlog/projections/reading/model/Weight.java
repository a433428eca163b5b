package dreamlog.projections.reading.model;

import dreamlog.events.Importance;
import dreamlog.events.Sealer;
import dreamlog.events.TextId;
import dreamlog.events.Voice;
import dreamlog.projections.screen.Screen;
import dreamlog.projections.text.Excerpts;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.time.YearMonth;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An {@link Importance} whose texts are not sealed yet.
 *
 * @param then empty unless {@code ends} is given
 */
public record Weight(
        TextId subject,
        int weight,
        Importance.Kind kind,
        @Nullable LocalDate on,
        String cues,
        @Nullable Voice askedBy,
        @Nullable TextId ends,
        String then) {
    private static final int LONGEST_CUES = 200;

    /** Cues that fail the screen are left out. */
    static Weight of(TextId subject, ModelAnswer.Gist gist, @Nullable Voice speaker) {
        String cues =
                Excerpts.first(Excerpts.oneLine(gist.cues().replaceAll("[^\\p{L}\\p{M}\\p{N}]+", " ")), LONGEST_CUES);

        return new Weight(
                subject,
                gist.weight() == 0 ? Importance.USUAL : gist.weight(),
                gist.kind(),
                dayOf(gist),
                Screen.hazardOf(cues).isEmpty() ? cues : "",
                gist.remember() ? speaker : null,
                null,
                "");
    }

    /** Null unless it is an event of one day. */
    static @Nullable LocalDate dayOf(ModelAnswer.Gist gist) {
        return gist.kind() == Importance.Kind.EVENT && gist.on().length() >= "YYYY-MM-DD".length()
                ? lastDayOf(gist.on()).orElse(null)
                : null;
    }

    /** Of a day, a month or a year, as ISO 8601 writes them. */
    static Optional<LocalDate> lastDayOf(String period) {
        try {
            return Optional.of(
                    switch (period.length()) {
                        case 4 -> Year.parse(period).atMonth(Month.DECEMBER).atEndOfMonth();
                        case 7 -> YearMonth.parse(period).atEndOfMonth();
                        default -> LocalDate.parse(Excerpts.first(period, "YYYY-MM-DD".length()));
                    });
        } catch (DateTimeException e) {
            return Optional.empty();
        }
    }

    Weight ending(TextId old, String instead) {
        return new Weight(subject, weight, kind, on, cues, askedBy, old, instead);
    }

    public Importance sealed(Sealer sealer) {
        return new Importance(
                subject,
                weight,
                kind,
                on,
                cues.isEmpty() ? null : sealer.seal(cues),
                askedBy,
                ends == null ? null : new Importance.Upshot(ends, sealer.seal(then)));
    }
}
