package dreamlog.projections.likeness;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds exactly the pairs that {@link DuplicateRule} accepts, without trying them all. The longer
 * text of a pair holds every name and number of the shorter, and misses only so much of the rest. So
 * it is on the list of the shorter's rarest name or number, and on that of one of its rarest words.
 */
public final class DuplicateSearch {
    /** Counting shared words is far cheaper than a pair check, but it needs a bound as well. */
    private static final long GLANCES_PER_CHECK = 100;

    /** Indexes into the list searched, with {@code a < b}. */
    public record Match(int a, int b, Duplicate duplicate) {}

    /** The pairs by falling containment, then by index; none if the search ran over its budget. */
    public record Result(List<Match> pairs, boolean overBudget) {}

    private record Probe(int texts, Term term) {}

    private final List<Wording> texts;
    private final double minContainment;
    private final Postings postings;
    private final Set<Long> checked = new HashSet<>();
    private final List<Match> pairs = new ArrayList<>();
    private final long[] signatures;
    private long glances;

    private DuplicateSearch(List<Wording> texts, double minContainment) {
        this.texts = texts;
        this.minContainment = minContainment;
        this.postings = new Postings(texts);
        this.signatures = texts.stream().mapToLong(text -> text.signature).toArray();
    }

    public static Result find(List<Wording> texts, double minContainment, long maxPairChecks) {
        return new DuplicateSearch(texts, minContainment).run(maxPairChecks);
    }

    private Result run(long maxPairChecks) {
        Map<String, List<Integer>> bySpelling = new HashMap<>();
        int[] lastSeenBy = new int[texts.size()];
        Arrays.fill(lastSeenBy, -1);
        for (int i = 0; i < texts.size(); i++) {
            List<Integer> equal =
                    bySpelling.computeIfAbsent(DuplicateRule.spelling(texts.get(i)), key -> new ArrayList<>(1));
            for (int earlier : equal) {
                check(earlier, i);
            }
            equal.add(i);
            searchAround(i, lastSeenBy);
            if (checked.size() > maxPairChecks || glances / GLANCES_PER_CHECK > maxPairChecks) {
                return new Result(List.of(), true);
            }
        }
        pairs.sort(Comparator.comparingDouble((Match pair) -> -pair.duplicate().containment())
                .thenComparingInt(Match::a)
                .thenComparingInt(Match::b));
        return new Result(List.copyOf(pairs), false);
    }

    private void searchAround(int shorter, int[] lastSeenBy) {
        Wording text = texts.get(shorter);
        long required = 0;
        for (Term term : text.content) {
            required |= term.exact() ? Wording.bitOf(term.key()) : 0;
        }
        for (Probe probe : probes(text)) {
            for (int longer : postings.of(probe.term())) {
                if (longer != shorter && lastSeenBy[longer] != shorter) {
                    lastSeenBy[longer] = shorter;
                    glances++;
                    // Each bit that the other text lacks stands for at least half a word that it lacks.
                    long lacking = text.signature & ~signatures[longer];
                    if ((lacking & required) != 0
                            || (text.weight - Long.bitCount(lacking)) / (double) text.weight < minContainment) {
                        continue;
                    }
                    double containment = DuplicateRule.inside(text, texts.get(longer));
                    if (containment > 0 && containment >= minContainment) {
                        check(Math.min(shorter, longer), Math.max(shorter, longer));
                    }
                }
            }
        }
    }

    private List<Probe> probes(Wording text) {
        List<Probe> rarestFirst = new ArrayList<>();
        for (Term term : text.content) {
            rarestFirst.add(new Probe(postings.of(term).length, term));
        }
        rarestFirst.sort(Comparator.comparingInt(Probe::texts));
        int missed = 0;
        for (int i = 0; i < rarestFirst.size(); i++) {
            Probe probe = rarestFirst.get(i);
            if (probe.term().exact()) {
                return List.of(probe);
            }
            missed += probe.term().weight();
            if ((text.weight - missed) / (double) text.weight < minContainment) {
                return rarestFirst.subList(0, i + 1);
            }
        }
        return rarestFirst;
    }

    private void check(int a, int b) {
        if (checked.add((long) a * texts.size() + b)) {
            DuplicateRule.compare(texts.get(a), texts.get(b), minContainment)
                    .ifPresent(duplicate -> pairs.add(new Match(a, b, duplicate)));
        }
    }
}
