package dreamlog.projections.reading.rules;

import dreamlog.events.Finding;
import dreamlog.events.Finding.Overall;
import dreamlog.events.Futures;
import dreamlog.events.TextId;
import dreamlog.events.Texts;
import dreamlog.projections.language.Analyzer;
import dreamlog.projections.language.WordSettings;
import dreamlog.projections.ledger.NightInput;
import dreamlog.projections.likeness.Subjecthood;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.FutureTask;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Reads a night's input. The same input gives the same findings, on any number of threads. */
public final class RuleReader {
    private static final int LANGUAGE_SAMPLE = 500;
    private static final Set<String> DIARY_LANGUAGES = Set.of("en", "ru", "zh");

    private RuleReader() {}

    public static Set<Finding> read(NightInput input, Texts texts, int threads) {
        return read(input, texts, threads, Analyzer::new);
    }

    /** With an analyzer that may already know some of the texts. */
    public static Set<Finding> read(
            NightInput input, Texts texts, int threads, Function<WordSettings, Analyzer> analyzers) {
        return read(
                input,
                new UnsealedInput(
                        input.held(),
                        input.personal(),
                        input.messages(),
                        texts,
                        threads,
                        analyzers,
                        new ConcurrentHashMap<>()),
                MentionReading::thatCount);
    }

    /** For many nights of one home, whose messages are mostly the same. Several threads may share it. */
    public static BiFunction<NightInput, Texts, Set<Finding>> ofManyNights() {
        Map<WordSettings, Analyzer> analyzers = new ConcurrentHashMap<>();
        Map<String, Boolean> unsafeMessages = new ConcurrentHashMap<>();

        Function<WordSettings, Analyzer> shared =
                words -> analyzers.computeIfAbsent(words, own -> new Analyzer(own).keepingTexts());
        Map<Thread, EarlierBearings> earlier = new ConcurrentHashMap<>();
        return (input, texts) -> read(
                input,
                new UnsealedInput(input.held(), input.personal(), input.messages(), texts, 1, shared, unsafeMessages),
                reading -> reading.thatCount(
                        earlier.computeIfAbsent(Thread.currentThread(), thread -> new EarlierBearings())));
    }

    private static Set<Finding> read(
            NightInput input, UnsealedInput unsealed, Function<MentionReading, List<Finding.Mention>> pairs) {
        MentionReading mentions = new MentionReading(unsealed);
        Callable<Set<Finding>> rest = () -> readWhatIsStored(input, unsealed, mentions.themes());
        FutureTask<Set<Finding>> stored = unsealed.threads > 1 ? Futures.start(rest) : new FutureTask<>(rest);
        Set<Finding> findings = new LinkedHashSet<>(pairs.apply(mentions));
        List<Item> items = unsealed.entries.stream().flatMap(Item::in).toList();
        BiFunction<String, String, Subjecthood.Meant> among = Subjecthood.among(
                unsealed.analyzer, items.stream().map(Item::alone).toList());
        findings.removeIf(mention -> Item.meansAnother((Finding.Mention) mention, items, among, unsealed));
        Set<TextId> mentioned = findings.stream()
                .map(mention -> ((Finding.Mention) mention).subject())
                .collect(Collectors.toSet());
        for (int i = 0; i < unsealed.facts.size(); i++) {
            TextId fact = unsealed.facts.get(i).text();
            if (mentioned.contains(fact)
                    || !unsealed.held.testimony().about(fact).isEmpty()
                    || unsealed.held
                            .objections()
                            .heldAt(unsealed.facts.get(i).fingerprint())
                            .isPresent()) {
                findings.addAll(FactReading.asAnEntry(fact, unsealed.factTexts.get(i)));
            }
        }
        findings.addAll(Revelations.among(findings, unsealed));
        findings.addAll(Futures.finish(stored));
        return findings;
    }

    private static Set<Finding> readWhatIsStored(
            NightInput input, UnsealedInput unsealed, List<Finding.Recurring> themes) {
        Set<Finding> findings = new LinkedHashSet<>(themes);
        FactReading facts = new FactReading(unsealed, findings::add);
        facts.readTraits();
        facts.compareWithRejections();
        boolean overBudget = facts.compareWithEachOther();
        MemoryReading memory = new MemoryReading(input, unsealed, findings::add);
        memory.compareWith(facts::wording);
        memory.readEntries();
        memory.compareClaims();
        memory.compareWithBaseline();
        findings.addAll(unsealed.hazards.values());
        findings.add(new Overall(language(unsealed), overBudget));
        return findings;
    }

    /** The diary's language that most of the newest facts are in; without facts, most entries. */
    private static String language(UnsealedInput unsealed) {
        List<String> sample = unsealed.factTexts.isEmpty()
                ? unsealed.entries.stream().map(UnsealedInput.Line::text).toList()
                : unsealed.factTexts;
        Map<String, Long> counts = sample.stream()
                .skip(Math.max(0, sample.size() - LANGUAGE_SAMPLE))
                .map(unsealed.analyzer::languageOf)
                .map(language -> DIARY_LANGUAGES.contains(language) ? language : "en")
                .collect(Collectors.groupingBy(language -> language, TreeMap::new, Collectors.counting()));
        return counts.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse("en");
    }
}
