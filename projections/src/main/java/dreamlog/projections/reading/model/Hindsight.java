package dreamlog.projections.reading.model;

import static java.util.Objects.requireNonNull;

import dreamlog.events.Texts;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.language.Analyzer;
import dreamlog.projections.language.WordClass;
import dreamlog.projections.ledger.Ledger;
import dreamlog.projections.ledger.Testimony;
import dreamlog.projections.messages.Message;
import dreamlog.projections.reading.rules.TypedWords;
import dreamlog.projections.search.Search;
import dreamlog.projections.text.Excerpts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Picks the later messages to read again for facts that were learned from older ones, as happens when the newest history is
 * read first. Else "I sold the car" would never meet "my car". It keeps only hashes of words, since it may hold years.
 */
public final class Hindsight {
    public static final int MESSAGES_EACH = 3;
    private static final int FACTS_AT_ONCE = 30;

    /** Of a fact's words, by their weight, so much must be in a message. */
    private static final double LEAST_SHARE = 0.25;

    @SuppressWarnings("ArrayRecordComponent") // Never compared or printed.
    private record Later(long message, long millis, int[] keys) {}

    private final Analyzer analyzer;
    private final List<Later> later = new ArrayList<>();

    public Hindsight(Analyzer analyzer) {
        this.analyzer = analyzer;
    }

    /** A message that has been read. */
    public void add(long message, long millis, String words) {
        later.add(new Later(message, millis, keysOf(Excerpts.first(words, TypedWords.LONGEST_WHOLE))));
    }

    private int[] keysOf(String text) {
        return analyzer.tokens(text).stream()
                .filter(token -> token.isContent() && !token.is(WordClass.USER))
                .mapToInt(token -> Search.keyOf(token).hashCode())
                .distinct()
                .toArray();
    }

    /** For each fact, the messages likeliest to bear on it, of those said after it last was. */
    public Map<Subject, List<Long>> against(List<Fact> facts, Ledger ledger, Texts texts) {
        List<Subject> subjects = facts.stream()
                .flatMap(fact -> texts.find(fact.text()).map(text -> Subject.of(fact, text)).stream())
                .toList();
        Map<Integer, List<Later>> holders = new HashMap<>();
        subjects.forEach(subject ->
                Arrays.stream(keysOf(subject.text())).forEach(key -> holders.putIfAbsent(key, new ArrayList<>())));
        for (Later message : later) {
            for (int key : message.keys()) {
                List<Later> holding = holders.get(key);
                if (holding != null) {
                    holding.add(message);
                }
            }
        }
        Map<Subject, List<Long>> chosen = new LinkedHashMap<>();
        subjects.forEach(subject ->
                chosen.put(subject, likeliest(subject, lastSaid(subject, ledger.testimony()), holders)));
        chosen.values().removeIf(List::isEmpty);
        return chosen;
    }

    private static long lastSaid(Subject subject, Testimony testimony) {
        return testimony.about(subject.id()).stream()
                .mapToLong(one -> testimony.sayingOf(one).at().toEpochMilli())
                .max()
                .orElse(requireNonNull(subject.fact()).storedAt().toEpochMilli());
    }

    private List<Long> likeliest(Subject subject, long since, Map<Integer, List<Later>> holders) {
        IdentityHashMap<Later, Double> weights = new IdentityHashMap<>();
        double all = 0;
        for (int key : keysOf(subject.text())) {
            List<Later> holding = holders.getOrDefault(key, List.of());
            double weight = Math.log(1 + (double) later.size() / Math.max(1, holding.size()));
            all += weight;
            holding.stream()
                    .filter(one -> one.millis() > since)
                    .forEach(one -> weights.merge(one, weight, Double::sum));
        }
        double least = all * LEAST_SHARE;
        return weights.entrySet().stream()
                .filter(one -> one.getValue() >= least)
                .sorted(Map.Entry.<Later, Double>comparingByValue()
                        .thenComparingLong(one -> one.getKey().millis())
                        .thenComparingLong(one -> one.getKey().message())
                        .reversed())
                .limit(MESSAGES_EACH)
                .map(one -> one.getKey().message())
                .toList();
    }

    /** Each batch is held against only the facts that its messages were picked for. */
    public static List<Batch> batches(Map<Subject, List<Long>> chosen, Map<Long, Message> messages, Texts texts) {
        List<Subject> all = List.copyOf(chosen.keySet());
        List<Batch> batches = new ArrayList<>();
        for (int from = 0; from < all.size(); from += FACTS_AT_ONCE) {
            Map<Long, List<Subject>> byMessage = new TreeMap<>();
            all.subList(from, Math.min(all.size(), from + FACTS_AT_ONCE))
                    .forEach(subject -> requireNonNull(chosen.get(subject))
                            .forEach(message -> byMessage
                                    .computeIfAbsent(message, first -> new ArrayList<>())
                                    .add(subject)));
            List<ChatLine> lines = byMessage.keySet().stream()
                    .flatMap(id -> Stream.ofNullable(messages.get(id)))
                    .flatMap(message -> ChatLine.of(message, texts).stream())
                    .toList();
            Batch.of(lines, List.of())
                    .forEach(batch -> batches.add(new Batch(
                            batch.lines(),
                            batch.lines().stream()
                                    .flatMap(line -> byMessage
                                            .getOrDefault(line.message().id(), List.of())
                                            .stream())
                                    .distinct()
                                    .toList())));
        }
        return batches;
    }
}
