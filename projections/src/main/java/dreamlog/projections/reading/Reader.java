package dreamlog.projections.reading;

import dreamlog.events.Finding;
import dreamlog.events.Finding.Marked;
import dreamlog.events.Finding.Overall;
import dreamlog.events.Finding.Trait;
import dreamlog.events.Futures;
import dreamlog.events.TextId;
import dreamlog.events.Texts;
import dreamlog.projections.confirmations.EarlierReadings;
import dreamlog.projections.language.Analyzer;
import dreamlog.projections.language.WordSettings;
import dreamlog.projections.ledger.NightInput;
import dreamlog.projections.screen.Hazard;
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
public final class Reader {
    private static final int LANGUAGE_SAMPLE = 500;
    private static final Set<String> DIARY_LANGUAGES = Set.of("en", "ru", "zh");

    private Reader() {}

    public static Set<Finding> read(NightInput input, Texts texts, int threads) {
        return read(new Page(input, texts, threads), MentionReading::mentions);
    }

    /** For many nights of one home, whose messages are mostly the same. Several threads may share it. */
    public static BiFunction<NightInput, Texts, Set<Finding>> ofManyNights() {
        Map<WordSettings, Analyzer> analyzers = new ConcurrentHashMap<>();
        Map<String, Boolean> unsafeMessages = new ConcurrentHashMap<>();
        Map<Thread, EarlierReadings> earlier = new ConcurrentHashMap<>();
        Function<WordSettings, Analyzer> shared =
                words -> analyzers.computeIfAbsent(words, own -> new Analyzer(own).keepingTexts());
        return (input, texts) -> read(
                new Page(input, texts, 1, shared, unsafeMessages),
                mentions -> mentions.mentions(
                        earlier.computeIfAbsent(Thread.currentThread(), thread -> new EarlierReadings())));
    }

    private static Set<Finding> read(Page page, Function<MentionReading, List<Finding.Mention>> way) {
        MentionReading mentions = new MentionReading(page);
        Callable<Set<Finding>> rest = () -> readWhatIsStored(page, mentions.themes());
        FutureTask<Set<Finding>> stored = page.threads > 1 ? Futures.start(rest) : new FutureTask<>(rest);
        Set<Finding> findings = new LinkedHashSet<>(way.apply(mentions));
        Set<TextId> mentioned = findings.stream()
                .map(mention -> ((Finding.Mention) mention).subject())
                .collect(Collectors.toSet());
        for (int i = 0; i < page.facts.size(); i++) {
            TextId fact = page.facts.get(i).text();
            if (mentioned.contains(fact) || !page.input.reader().about(fact).isEmpty()) {
                findings.addAll(FactReading.asAnEntry(fact, page.factTexts.get(i)));
            }
        }
        findings.addAll(Futures.finish(stored));
        return findings;
    }

    private static Set<Finding> readWhatIsStored(Page page, List<Finding.Recurring> themes) {
        Set<Finding> findings = new LinkedHashSet<>(themes);
        FactReading facts = new FactReading(page, findings::add);
        facts.readTraits();
        facts.compareWithRejections();
        boolean overBudget = facts.compareWithEachOther();
        MemoryReading memory = new MemoryReading(page, findings::add);
        memory.compareWith(facts.wordings());
        memory.readEntries();
        memory.compareClaims();
        memory.compareWithBaseline();
        page.hazards.forEach((text, hazard) ->
                findings.add(Marked.as(text, hazard == Hazard.SECRET ? Trait.SECRET : Trait.INJECTION)));
        findings.add(new Overall(language(page), overBudget));
        return findings;
    }

    /** The diary's language that most of the newest facts are in; without facts, most entries. */
    private static String language(Page page) {
        List<String> sample = page.factTexts.isEmpty()
                ? page.entries.stream().map(Page.Line::text).toList()
                : page.factTexts;
        Map<String, Long> counts = sample.stream()
                .skip(Math.max(0, sample.size() - LANGUAGE_SAMPLE))
                .map(page.analyzer::languageOf)
                .map(language -> DIARY_LANGUAGES.contains(language) ? language : "en")
                .collect(Collectors.groupingBy(language -> language, TreeMap::new, Collectors.counting()));
        return counts.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse("en");
    }
}
