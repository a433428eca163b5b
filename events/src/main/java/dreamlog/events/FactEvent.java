package dreamlog.events;

import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a fact store showed. A fact's own id is the sequence number of its first {@link FactVersionRecorded}. */
public sealed interface FactEvent extends Event {
    @Override
    default Step bearsOn() {
        return Step.READING;
    }

    /**
     * A store was seen for the first time, was replaced (a new generation), or grew.
     *
     * @param store empty for the main store
     * @param identity keyed, over the store's path and its tombstone key
     * @param lastId the highest fact id that the store has given out
     */
    record StoreRead(String store, StoreKind kind, int generation, String identity, long lastId, Features features)
            implements FactEvent {}

    enum StoreKind {
        MAIN,
        CHAT,
        EXTRA,
        /** Facts that we learned or were told, and keep as events alone. */
        OWN
    }

    /** Which of holographic's optional tables a store has. */
    record Features(boolean history, boolean confirmations, boolean merges) {
        public static final Features NONE = new Features(false, false, false);
    }

    /**
     * A fact appeared, came back, or got a new text.
     *
     * @param hermesId the id that people see and type, without its store
     * @param text null while the text is one that was forgotten
     * @param storedAt when the store got this text
     * @param earlier versions that came and went while we were not looking, oldest first
     */
    record FactVersionRecorded(
            long fact,
            String store,
            int generation,
            String hermesId,
            @Nullable TextId text,
            String fingerprint,
            @Nullable Instant createdAt,
            @Nullable Instant storedAt,
            List<PastVersion> earlier,
            Counters counters,
            Instant at)
            implements FactEvent {}

    record PastVersion(
            @Nullable TextId text,
            String fingerprint,
            @Nullable Instant storedAt) {}

    /**
     * All of a fact that can change without a new text.
     *
     * @param versionId the store's id of the current version, which a merge call must expect
     * @param origin {@code said}, {@code confirmed}, {@code inferred} or null, as the store has it
     */
    record Counters(
            double trust,
            int retrievals,
            int helpful,
            @Nullable String origin,
            @Nullable Long versionId,
            @Nullable Instant updatedAt,
            Labels labels) {}

    /**
     * A fact's category and tags. A category that the store's tool offers stays plain; any other is sealed.
     *
     * @param digest keyed, over both; null when nothing is sealed
     */
    record Labels(
            @Nullable String category,
            @Nullable TextId sealedCategory,
            @Nullable TextId tags,
            int tagCount,
            boolean keywords,
            @Nullable String digest,
            @Nullable Marks marks) {
        public Labels(
                @Nullable String category,
                @Nullable TextId sealedCategory,
                @Nullable TextId tags,
                int tagCount,
                boolean keywords,
                @Nullable String digest) {
            this(category, sealedCategory, tags, tagCount, keywords, digest, null);
        }
    }

    /** What an export says of a fact that its words may not show. */
    record Marks(boolean sensitive, @Nullable LocalDate until) {}

    record FactCountersChanged(long fact, Counters counters, Instant at) implements FactEvent {}

    /** The store recorded a confirmation. It is not a person's when a cron job, such as our own, asked for it. */
    record FactConfirmed(long fact, Instant at, boolean byPerson) implements FactEvent {}

    /** The copy speaks for the keeper only while the store version that it was merged into is current. */
    record FactMerged(long fact, long into, long intoVersion, Instant at) implements FactEvent {}

    /** The fact is no longer true, or went missing when its store was replaced. It may return. */
    record FactEnded(long fact, Instant at) implements FactEvent {}
}
