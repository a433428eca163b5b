package dreamlog.events;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.events.FactEvent.Labels;
import dreamlog.events.FactEvent.StoreKind;
import dreamlog.events.Finding.Clashing;
import dreamlog.events.Finding.Recurring;
import dreamlog.events.Finding.Trait;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that a night decided. With the texts that still exist, this alone gives the report and the diary.
 *
 * @param shown what the report showed; it starts to rest once the agent has acknowledged the report
 * @param heldBack the facts that came nearest to a promotion
 * @param wakes whether there is work for the agent
 * @param plan null for a night of a release that made no proposals for memory
 */
public record Decisions(
        Frame frame,
        Map<String, JsonNode> stats,
        List<Usage> memory,
        List<Alert> alerts,
        Map<Section, List<Item>> sections,
        List<EntryItem> staleEntries,
        List<EntryItem> contradictedEntries,
        List<MergeQuestion> questions,
        List<MergeQuestion> approved,
        List<Recurring> themes,
        List<Shown> shown,
        List<HeldBack> heldBack,
        boolean wakes,
        @Nullable Plan plan) {

    public Plan planned() {
        return plan == null ? Plan.NONE : plan;
    }

    public List<Item> items(Section section) {
        return sections.getOrDefault(section, List.of());
    }

    /** The settings that the report repeats or that shape its wording. */
    public record Frame(
            int windowDays,
            int corroborationDays,
            int entryDecayDays,
            Map<String, Double> weights,
            double minScore,
            int minMentions,
            double trustFloor,
            String diaryHeading,
            String diaryLanguage) {
        /** How far back the night read. */
        public Duration window() {
            return Duration.ofDays(Math.max(windowDays, Math.max(corroborationDays, entryDecayDays)));
        }
    }

    /** How full a memory file is. It is pressing when so full that writes may soon be refused. */
    public record Usage(
            String file,
            int chars,
            @Nullable Integer limit,
            @Nullable Integer percent,
            boolean pressing) {}

    /** Something that needs attention, with the probe or the lost entries that it names. */
    public record Alert(String kind, String message, Map<String, JsonNode> details, List<TextId> texts) {}

    /** A fact version. The ref is the id that people see: {@code 41} or {@code store#41}. */
    public record FactRef(long id, String ref, TextId text, String fingerprint) {}

    /** A fact as a section lists it. */
    public record Item(
            FactRef fact,
            StoreKind storeKind,
            Labels labels,
            @Nullable String origin,
            double trust,
            int retrievals,
            int daysOld,
            double score,
            Map<String, Double> signals,
            int mentions,
            int days,
            List<Evidence> evidence,
            List<Trait> traits,
            Relations relations) {}

    /** How a listed fact stands to other facts, to memory and to the reject list. */
    public record Relations(
            List<String> twins,
            @Nullable Rejection rejection,
            @Nullable NearEntry nearest,
            List<Conflict> conflicts,
            @Nullable Span newValue) {}

    /** A matching clause, and its message's row id in {@code state.db}. */
    public record Evidence(LocalDate day, long message, List<Span> pieces) {}

    /** An earlier rejection. Its reason is left out if it is unsafe to show. */
    public record Rejection(Instant at, @Nullable TextId reason) {}

    /** A memory entry. It has no anchor if it is unsafe, too long to quote whole, or has no unique piece. Of a Markdown file one item is meant. */
    public record NearEntry(
            TextId entry,
            String target,
            double overlap,
            int chars,
            boolean unsafe,
            @Nullable Span anchor,
            @Nullable Span item) {
        public NearEntry at(@Nullable Span meant) {
            return new NearEntry(entry, target, overlap, chars, unsafe, anchor, meant);
        }
    }

    /** A clash with an entry or, where its id is given, with another stored fact. */
    public record Conflict(Clashing clash, @Nullable String otherFact, boolean unsafe) {}

    /** A memory entry that nobody has mentioned for long, or that a person has contradicted. */
    public record EntryItem(
            int index,
            NearEntry entry,
            @Nullable Integer lastMentionDays,
            List<Evidence> evidence,
            @Nullable Span newValue) {}

    /** A proposed merge. Until a store has had its first, a backup is advised. */
    public record MergeQuestion(
            int number,
            String store,
            Side keep,
            Side copy,
            double covered,
            List<Span> extraWords,
            List<Span> keywords,
            boolean first)
            implements Matter {}

    public record Side(
            FactRef fact, long versionId, @Nullable String origin) {}

    /** Something that the report showed, in the bucket of its section or of its kind of alert. */
    public record Shown(String bucket, String key) {}

    public record HeldBack(FactRef fact, double score, List<String> reasons) {}
}
