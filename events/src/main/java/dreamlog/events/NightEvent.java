package dreamlog.events;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The steps of one night. Findings and a judgement count only once the night has closed. */
public sealed interface NightEvent extends Event {
    @Override
    default Step bearsOn() {
        return Step.NONE;
    }

    /**
     * Pins the night's input: all events before this one.
     *
     * @param highestProposal the highest D-number ever given out, which survives a repair in the key file
     */
    record NightOpened(int night, Instant at, String zone, int rules, int highestProposal, Sources sources)
            implements NightEvent {}

    enum Availability {
        READ,
        /** Never there, as on a fresh install. */
        ABSENT,
        /** Locked, or gone after we had seen it. */
        UNAVAILABLE,
        DAMAGED;

        public boolean failed() {
            return this == UNAVAILABLE || this == DAMAGED;
        }
    }

    /**
     * Which sources could be read, and what they said that no other event holds.
     *
     * @param machineMessages messages of the window that were not read, by the kind of machine session
     * @param stores the stores whose facts take part; the main one is the empty name
     * @param mergesSkipped why no merge can be proposed, as {@code stats.duplicate_pairs_skipped} names it
     * @param notes report keys that hold counts alone: {@code chat_stores}, {@code task_outcomes} and the like
     */
    record Sources(
            Availability sessions,
            Availability facts,
            @Nullable String factsProblem,
            Map<String, Integer> machineMessages,
            List<String> stores,
            @Nullable String storePath,
            @Nullable String mergesSkipped,
            Map<String, JsonNode> notes) {}

    /** The night's findings, as changes since the last night that closed. */
    record FindingsRecorded(int night, List<Finding> added, List<Finding> removed) implements NightEvent, Linking {
        @Override
        public List<Finding.Mention> links() {
            return added.stream()
                    .filter(Finding.Mention.class::isInstance)
                    .map(Finding.Mention.class::cast)
                    .toList();
        }
    }

    /**
     * All that Deciding needs from the judge.
     *
     * @param degraded why no veto may be applied tonight; null when healthy
     * @param alertNights how many degraded nights to raise an alert about; 0 for no alert
     * @param stats {@code stats.judge}, but for the counts that Deciding adds
     */
    record NightJudged(
            int night, List<Verdict> verdicts, @Nullable String degraded, int alertNights, Map<String, JsonNode> stats)
            implements NightEvent {}

    /** The judge's answer on one pair: {@code confirms}, {@code contradicts} or {@code unrelated}. */
    record Verdict(TextId fact, long message, String provider, String label, double confidence) {
        public boolean vetoes(double tau) {
            return !label.equals("confirms") && confidence >= tau;
        }
    }

    record NightClosed(int night, Decisions decisions) implements NightEvent {}
}
