package dreamlog.events;

import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What was asked of the judge's providers, what came back, and how a person rated it. A request is named by the sequence number of its {@link PairSent}. */
public sealed interface JudgeEvent extends Event {
    @Override
    default Step bearsOn() {
        return Step.NONE;
    }

    /**
     * One attempt is about to leave. It is on disk before it does, so one without an answer may or may not have arrived.
     *
     * @param paths the decisions that count the pair: {@code promotion}, {@code confirm}
     * @param wording the version of the question
     * @param key what the cache files the answer under; a keyed digest
     * @param request all that is personal in the request: the fact and the prepared words
     */
    record PairSent(
            int night,
            Instant at,
            String mode,
            long fact,
            String ref,
            TextId version,
            long message,
            List<String> paths,
            String provider,
            String model,
            int wording,
            int attempt,
            String key,
            TextId request)
            implements JudgeEvent, Quoting {
        @Override
        public List<TextId> texts() {
            return List.of(request);
        }
    }

    /**
     * A model's answer on one pair.
     *
     * @param confidence what the threshold is compared with; it is not the label's probability
     */
    record Opinion(String label, double confidence, Map<String, Double> probabilities) {
        public static final List<String> LABELS = List.of("confirms", "contradicts", "unrelated");

        /** Providers round to two decimals; the rest allows for binary fractions. */
        private static final double SUM_TOLERANCE = 0.02 + 1e-9;

        public Opinion {
            probabilities = Collections.unmodifiableMap(new TreeMap<>(probabilities));
        }

        /** Whether it is whole and agrees with itself. No other answer is ever acted on, wherever it comes from. */
        public boolean usable() {
            return LABELS.contains(label)
                    && probabilities.keySet().equals(Set.copyOf(LABELS))
                    && probabilities.values().stream().allMatch(Opinion::fraction)
                    && fraction(confidence)
                    && Math.abs(probabilities.values().stream()
                                            .mapToDouble(one -> one)
                                            .sum()
                                    - 1)
                            <= SUM_TOLERANCE
                    && Collections.max(probabilities.values()) <= probabilities.getOrDefault(label, 0.0);
        }

        private static boolean fraction(double value) {
            return value >= 0 && value <= 1;
        }
    }

    /** A usable answer, with the model's id as the provider returned it. */
    record VerdictRecorded(
            long request, Opinion opinion, @Nullable String model, double costUsd) implements JudgeEvent {}

    /** An attempt gave no verdict. The provider's own words are never kept: they can repeat the key or the text. */
    record JudgeFailed(
            long request, String outcome, @Nullable Integer status, double costUsd) implements JudgeEvent {}

    /** How many of a path's pairs were allowed to leave, and how many of those have a verdict. */
    record Coverage(int eligible, int judged) {
        public Coverage plus(Coverage other) {
            return new Coverage(eligible + other.eligible, judged + other.judged);
        }

        public double share() {
            return (double) judged / eligible;
        }
    }

    /** What scoring needs to know of a night: its coverage, and the facts that its vetoes move in or out of a section. */
    record VerdictsWeighed(int night, Map<String, Coverage> paths, List<Long> movedFacts) implements JudgeEvent {}

    /**
     * One entry of hermes-dreaming's cache.
     *
     * @param digest the keyed digest of its cache key
     * @param ref the fact's id as people type it
     */
    record ImportedVerdict(String digest, String ref, String provider, Opinion opinion, Instant at) {}

    /** Verdicts that hermes-dreaming paid for. They answer its wording, so they expire and are never scored. */
    record VerdictsImported(List<ImportedVerdict> verdicts) implements JudgeEvent {}

    /** A blind rating of the pair in a request: {@code S}, {@code C}, {@code U} or {@code ?}. */
    record PairLabelled(long request, String label, Instant at) implements JudgeEvent {}
}
