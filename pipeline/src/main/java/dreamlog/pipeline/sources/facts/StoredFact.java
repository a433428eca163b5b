package dreamlog.pipeline.sources.facts;

import dreamlog.events.FactEvent.Marks;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A fact as its store has it now.
 *
 * @param earlier its older texts, oldest first, where the store keeps them
 * @param ended whether it is no longer true; a merged copy has its merge instead
 */
record StoredFact(
        String id,
        String content,
        String category,
        String tags,
        double trust,
        int retrievals,
        int helpful,
        @Nullable Instant createdAt,
        @Nullable Instant updatedAt,
        @Nullable Instant storedAt,
        @Nullable Long versionId,
        @Nullable String origin,
        List<Version> earlier,
        List<Confirmation> confirmations,
        boolean ended,
        @Nullable Merge merge,
        @Nullable Marks marks) {

    static final int MAX_LENGTH = 20_000;
    static final double USUAL_TRUST = 0.5;

    record Version(String content, @Nullable Instant storedAt) {}

    record Confirmation(Instant at, boolean byPerson) {}

    record Merge(String into, long intoVersion) {}

    /** SQL for a column, cut well past the limit: a huge value stays too long, and never reaches the heap. */
    static String cut(String column) {
        return "substr(" + column + ", 1, " + 2 * MAX_LENGTH + ")";
    }

    boolean live() {
        return !ended && merge == null;
    }

    /** Whatever is not a number from 0 to 1, such as "n/a" or NaN, is no trust at all. */
    static double trustFrom(@Nullable Object value) {
        try {
            double trust = value instanceof Number number
                    ? number.doubleValue()
                    : Double.parseDouble(String.valueOf(value).strip().replace(',', '.'));
            return Double.isFinite(trust) ? Math.max(0, Math.min(1, trust)) : USUAL_TRUST;
        } catch (NumberFormatException e) {
            return USUAL_TRUST;
        }
    }
}
